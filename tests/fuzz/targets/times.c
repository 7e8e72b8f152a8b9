/* RFC 3339 times. */
#include "api/times.h"
#include "tests/fuzz/fuzz.h"

static const int64_t YEAR_0_MS = -62167219200000, YEAR_10000_MS = 253402300800000;
static const int64_t DAY_MS = 86400000;

static void check_round_trip(int64_t time_ms) {
    char written[TIME_TEXT_SIZE];
    int64_t read_ms;
    time_format(time_ms, written);
    check(time_parse(written, &read_ms) && read_ms == time_ms);
}

void fuzz_one(char *text, size_t size) {
    int64_t time_ms;
    if (time_parse(text, &time_ms)) {
        /* An offset reaches up to a day past the years that have four digits. */
        check(time_ms > YEAR_0_MS - DAY_MS && time_ms < YEAR_10000_MS + DAY_MS);
        if (time_ms >= YEAR_0_MS && time_ms < YEAR_10000_MS)
            check_round_trip(time_ms);
    }
    uint64_t bits = 0;
    memcpy(&bits, text, size < sizeof bits ? size : sizeof bits);
    check_round_trip((int64_t)(bits % (uint64_t)YEAR_10000_MS));
}

/* A first visit to the page, and what it costs a player's clock. These take a browser, so scripts
 * measure them. */
#include "tests/bench/speed/bench.h"
#include "tests/bench/speed/process.h"

void bench_page(const Bench *bench) {
    static const char VISIT[] = SOURCE_DIR "/tests/bench/page/first_visit.mjs";
    static const char CLOCK[] = SOURCE_DIR "/tests/bench/page/clock.mjs";
    char rounds[24];
    snprintf(rounds, sizeof rounds, "%ld", bench->rounds);
    /* Without a baseline, the command ends one word sooner. */
    process_run((const char *[]){"node", VISIT, rounds, bench->morpion, bench->baseline, NULL});
    process_run((const char *[]){"node", CLOCK, rounds, bench->morpion, bench->baseline, NULL});
}

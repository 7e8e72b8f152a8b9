#include "api/times.h"

#include <pthread.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LONGEST_TIME = 128, MINUTE_MS = 60 * 1000, DAY_MS = 24 * 60 * MINUTE_MS };

/* Four digits hold the years 0 to 9999. */
static const int64_t FIRST_MS = -62167219200000;
static const int64_t LAST_MS = 253402300799999;

typedef struct {
    int year, month, day;
} Date;

/* Howard Hinnant's civil_from_days, since gmtime_r takes a lock that all threads share. It counts
 * from a 1 March, so that leap days come last: here that of the year -400, to stay positive. */
static Date date_from_days(int days_since_year_0) {
    int days = days_since_year_0 - 60 + 146097;
    int era = days / 146097;
    int day_of_era = days % 146097;
    int year = (day_of_era - day_of_era / 1460 + day_of_era / 36524 - day_of_era / 146096) / 365;
    int day_of_year = day_of_era - (365 * year + year / 4 - year / 100);
    int month = (5 * day_of_year + 2) / 153;
    return (Date){.year = (era - 1) * 400 + year + (month >= 10),
                  .month = month < 10 ? month + 3 : month - 9,
                  .day = day_of_year - (153 * month + 2) / 5 + 1};
}

static void write_digits(char *text, int count, int number) {
    for (int i = count - 1; i >= 0; i--, number /= 10)
        text[i] = (char)('0' + number % 10);
}

void time_format(int64_t time_ms, char text[TIME_TEXT_SIZE]) {
    int64_t clamped_ms = time_ms < FIRST_MS ? FIRST_MS : time_ms;
    int64_t elapsed_ms = (clamped_ms > LAST_MS ? LAST_MS : clamped_ms) - FIRST_MS;
    Date date = date_from_days((int)(elapsed_ms / DAY_MS));
    int day_ms = (int)(elapsed_ms % DAY_MS);
    memcpy(text, "0000-00-00T00:00:00.000Z", TIME_TEXT_SIZE);
    write_digits(text, 4, date.year);
    write_digits(text + 5, 2, date.month);
    write_digits(text + 8, 2, date.day);
    write_digits(text + 11, 2, day_ms / MINUTE_MS / 60);
    write_digits(text + 14, 2, day_ms / MINUTE_MS % 60);
    write_digits(text + 17, 2, day_ms / 1000 % 60);
    write_digits(text + 20, 3, day_ms % 1000);
}

/* Looser than RFC 3339, for what people paste. A browser's field leaves the seconds out, strftime's
 * %z has no colon, and PostgreSQL's offset no minutes. A "+" that a query did not escape arrives as
 * a space. Second 60 is a leap second. */
#define DATE "([0-9]{4})-(0[1-9]|1[0-2])-([0-9]{2})"
#define HOURS "([01][0-9]|2[0-3])"
#define CLOCK HOURS ":([0-5][0-9])(:([0-5][0-9]|60)([.,]([0-9]+))?)?"
#define OFFSET "( ?([-+ ])" HOURS "(:?([0-5][0-9]))?| ?(Z|UTC)?)"

/* The groups of the pattern, numbered by their opening brackets. */
enum {
    YEAR = 1,
    MONTH,
    DAY,
    HOUR = 5,
    MINUTE,
    SECOND = 8,
    FRACTION = 10,
    SIGN = 12,
    OFFSET_HOURS,
    OFFSET_MINUTES = 15,
    GROUPS
};

static regex_t pattern;

static void compile_pattern(void) {
    if (regcomp(&pattern, "^" DATE "([T ]" CLOCK OFFSET ")?$", REG_EXTENDED | REG_ICASE))
        abort(); /* for want of memory */
}

/* 0 for a group that is absent. */
static int number_in(const char *text, regmatch_t group) {
    int number = 0;
    for (regoff_t at = group.rm_so; at < group.rm_eo; at++)
        number = number * 10 + (text[at] - '0');
    return number;
}

static int milliseconds_in(const char *text, regmatch_t fraction) {
    int whole = 0, weight = 100;
    bool has_more = false;
    for (regoff_t at = fraction.rm_so; at < fraction.rm_eo; at++, weight /= 10) {
        whole += (text[at] - '0') * weight;
        has_more |= weight == 0 && text[at] != '0';
    }
    return whole + has_more;
}

bool time_parse(const char *text, int64_t *time_ms) {
    static pthread_once_t compiling = PTHREAD_ONCE_INIT;
    pthread_once(&compiling, compile_pattern);
    regmatch_t groups[GROUPS];
    /* regexec holds a lock that all threads share, so it gets no long text. */
    if (strlen(text) > LONGEST_TIME || regexec(&pattern, text, GROUPS, groups, 0) != 0)
        return false;
    int day = number_in(text, groups[DAY]);
    struct tm date = {.tm_year = number_in(text, groups[YEAR]) - 1900,
                      .tm_mon = number_in(text, groups[MONTH]) - 1,
                      .tm_mday = day};
    int64_t midnight = timegm(&date);
    if (date.tm_mday != day) /* timegm turns 30 February into a day of March */
        return false;
    int offset =
        number_in(text, groups[OFFSET_HOURS]) * 60 + number_in(text, groups[OFFSET_MINUTES]);
    if (offset && text[groups[SIGN].rm_so] == '-')
        offset = -offset;
    int64_t minutes = number_in(text, groups[HOUR]) * 60 + number_in(text, groups[MINUTE]) - offset;
    *time_ms = (midnight + minutes * 60 + number_in(text, groups[SECOND])) * 1000 +
               milliseconds_in(text, groups[FRACTION]);
    return true;
}

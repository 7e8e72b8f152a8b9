#include "api/times.h"

#include <string.h>
#include <strings.h>
#include <time.h>

enum { MINUTE_MS = 60 * 1000, DAY_MS = 24 * 60 * MINUTE_MS };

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

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Each reader moves `at` past what it took. */
static bool read_mark(const char **at, const char *marks) {
    if (!**at || !strchr(marks, **at))
        return false;
    ++*at;
    return true;
}

static bool read_digits(const char **at, int count, int max, int *number) {
    *number = 0;
    for (int i = 0; i < count; i++, ++*at) {
        if (!is_digit(**at))
            return false;
        *number = *number * 10 + (**at - '0');
    }
    return *number <= max;
}

static bool read_date(const char **at, int64_t *time_ms) {
    Date date;
    if (!read_digits(at, 4, 9999, &date.year) || !read_mark(at, "-") ||
        !read_digits(at, 2, 12, &date.month) || !read_mark(at, "-") ||
        !read_digits(at, 2, 31, &date.day) || date.month == 0)
        return false;
    struct tm parts = {.tm_year = date.year - 1900, .tm_mon = date.month - 1, .tm_mday = date.day};
    *time_ms = (int64_t)timegm(&parts) * 1000;
    return parts.tm_mday == date.day; /* timegm turns 30 February into a day of March */
}

static bool read_fraction(const char **at, int *fraction_ms) {
    *fraction_ms = 0;
    if (!read_mark(at, ".,"))
        return true;
    const char *first = *at;
    bool inexact = false;
    for (int weight = 100; is_digit(**at); ++*at, weight /= 10) {
        *fraction_ms += (**at - '0') * weight;
        inexact |= weight == 0 && **at != '0';
    }
    *fraction_ms += inexact;
    return *at > first;
}

/* Second 60 is a leap second, which RFC 3339 allows. A browser's field leaves the seconds out. */
static bool read_clock(const char **at, int *day_ms) {
    int hour, minute, second = 0, fraction_ms = 0;
    if (!read_digits(at, 2, 23, &hour) || !read_mark(at, ":") || !read_digits(at, 2, 59, &minute))
        return false;
    if (read_mark(at, ":") && !(read_digits(at, 2, 60, &second) && read_fraction(at, &fraction_ms)))
        return false;
    *day_ms = (hour * 60 + minute) * MINUTE_MS + second * 1000 + fraction_ms;
    return true;
}

/* None means UTC. A space may stand before it, and also for a "+" that a query did not escape. */
static bool read_offset(const char **at, int *offset_ms) {
    bool has_sign = read_mark(at, " ");
    if (strcasecmp(*at, "UTC") == 0)
        *at += strlen("UTC");
    if (!**at || read_mark(at, "Zz"))
        return true;
    int sign = **at == '-' ? -1 : 1;
    int hours, minutes = 0;
    has_sign |= read_mark(at, "+- ");
    if (!has_sign || !read_digits(at, 2, 23, &hours))
        return false;
    /* strftime's %z has no colon, and PostgreSQL writes no minutes. */
    if ((read_mark(at, ":") || **at) && !read_digits(at, 2, 59, &minutes))
        return false;
    *offset_ms = sign * (hours * 60 + minutes) * MINUTE_MS;
    return true;
}

bool time_parse(const char *text, int64_t *time_ms) {
    int64_t midnight_ms;
    int day_ms = 0, offset_ms = 0;
    if (!read_date(&text, &midnight_ms))
        return false;
    if (read_mark(&text, "Tt ") && !(read_clock(&text, &day_ms) && read_offset(&text, &offset_ms)))
        return false;
    if (*text)
        return false;
    *time_ms = midnight_ms + day_ms - offset_ms;
    return true;
}

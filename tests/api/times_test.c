#include <stdio.h>
#include <time.h>

#include "api/times.h"
#include "tests/api/check.h"

Test(times, agree_with_the_c_library_and_round_trip) {
    Random random = {2};
    for (int i = 0; i < 100000; i++) {
        time_t second = (time_t)(random_next(&random) % 315569520000) - 62167219200;
        int64_t time_ms = second * 1000 + i % 1000, parsed_ms;
        struct tm parts;
        gmtime_r(&second, &parts);
        char text[TIME_TEXT_SIZE], expected[96];
        snprintf(expected, sizeof expected, "%04d-%02d-%02dT%02d:%02d:%02d.%03dZ",
                 parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min,
                 parts.tm_sec, i % 1000);
        time_format(time_ms, text);
        if (strcmp(text, expected) != 0 || !time_parse(text, &parsed_ms) || parsed_ms != time_ms)
            cr_assert_fail("%s for %s", text, expected);
    }
}

Test(times, stay_within_four_digit_years) {
    char text[TIME_TEXT_SIZE];
    time_format(INT64_MIN, text);
    cr_assert_str_eq(text, "0000-01-01T00:00:00.000Z");
    time_format(INT64_MAX, text);
    cr_assert_str_eq(text, "9999-12-31T23:59:59.999Z");
}

Test(times, take_offsets_dates_and_fractions) {
    static const char *const cases[][2] = {
        {"2024-02-29", "2024-02-29T00:00:00.000Z"},
        {"2026-12-24T10:00:00+01:30", "2026-12-24T08:30:00.000Z"},
        {"2026-12-24T10:00:00 01:30", "2026-12-24T08:30:00.000Z"},
        {"2026-12-31 23:00:00-0200", "2027-01-01T01:00:00.000Z"},
        {"2026-12-24t10:00:00.5z", "2026-12-24T10:00:00.500Z"},
        {"2026-12-24T10:00:00.123000000Z", "2026-12-24T10:00:00.123Z"},
        {"2026-12-24T10:00:00.999000000000000000001Z", "2026-12-24T10:00:01.000Z"},
        {"2026-12-25T10:00", "2026-12-25T10:00:00.000Z"},
        {"2026-12-25T10:00Z", "2026-12-25T10:00:00.000Z"},
        {"2026-12-25 10:00:07", "2026-12-25T10:00:07.000Z"},
        {"2026-12-25 10:00:07 UTC", "2026-12-25T10:00:07.000Z"},
        {"2026-12-25 10:00:07,25+01", "2026-12-25T09:00:07.250Z"},
        {"2026-12-25 10:00:07 -0200", "2026-12-25T12:00:07.000Z"},
        {"2026-12-25 10:00  0200", "2026-12-25T08:00:00.000Z"},
        {"2016-12-31T23:59:60Z", "2017-01-01T00:00:00.000Z"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        int64_t time_ms;
        char text[TIME_TEXT_SIZE];
        cr_assert(time_parse(cases[i][0], &time_ms), "%s", cases[i][0]);
        time_format(time_ms, text);
        cr_assert_str_eq(text, cases[i][1]);
    }
}

Test(times, refuse_what_is_no_time) {
    static const char *const cases[] = {
        "",
        "yesterday",
        "1766570400",
        "2026-1-2",
        "2026-02-29",
        "1900-02-29",
        "2026-04-31",
        "2026-00-10",
        "2026-13-01",
        "2026-01-00",
        "2026-12-24T",
        "2026-12-24T24:00:00Z",
        "2026-12-24T10:60:00Z",
        "2026-12-24T10:00:00.Z",
        "2026-12-24T10:00:00+24:00",
        "2026-12-24T10",
        "2026-12-24T10:00:",
        "2026-12-24T10:00.5",
        "2026-12-24T10:0001",
        "2026-12-24T10:00+01:",
        "2026-12-24T10:00 CET",
        "2026-12-24T10:00:00Zx",
    };
    int64_t time_ms;
    for (size_t i = 0; i < COUNT(cases); i++)
        cr_assert_not(time_parse(cases[i], &time_ms), "%s", cases[i]);
}

#include "tests/bench/speed/report.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

void report_table(const char *columns) {
    printf("\n| %s |\n| --- |", columns);
    for (const char *bar = columns; (bar = strchr(bar, '|')); bar++)
        printf(" --- |");
    printf("\n");
}

void report_targets(const char *subject) {
    char columns[256];
    snprintf(columns, sizeof columns, "%s | Measured | Target | Verdict", subject);
    report_table(columns);
}

static void begin_row(const char *name, double value, const char *unit) {
    printf("| %s | %.*f %s |", name, value < 10 ? 2 : value < 100, value, unit);
}

static void judge(const char *bound, double limit, bool met) {
    printf(" %s %g | %s |\n", bound, limit, met ? "met" : "**missed**");
}

void report_at_most(const char *name, double value, double limit, const char *unit) {
    begin_row(name, value, unit);
    judge("at most", limit, value <= limit);
}

void report_at_least(const char *name, double value, double limit, const char *unit) {
    begin_row(name, value, unit);
    judge("at least", limit, value >= limit);
}

void report_figure(const char *name, double value, const char *unit) {
    begin_row(name, value, unit);
    printf(" | |\n");
}

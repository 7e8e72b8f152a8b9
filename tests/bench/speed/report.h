/* The benchmark's output: Markdown tables, ready for docs/performance.md. */
#ifndef MORPION_TESTS_BENCH_SPEED_REPORT_H
#define MORPION_TESTS_BENCH_SPEED_REPORT_H

/* Begins a table. Its columns are separated by " | ". */
void report_table(const char *columns);

/* Begins a table of the rows below. */
void report_targets(const char *subject);
void report_at_most(const char *name, double value, double limit, const char *unit);
void report_at_least(const char *name, double value, double limit, const char *unit);
void report_figure(const char *name, double value, const char *unit);

#endif

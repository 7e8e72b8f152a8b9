/* Durations, kept to within 1% in constant memory. */
#ifndef MORPION_TESTS_BENCH_SPEED_METER_H
#define MORPION_TESTS_BENCH_SPEED_METER_H

#include <stddef.h>
#include <stdint.h>
#include <time.h>

enum { METER_BUCKETS = 2048 };

/* All zeroes is empty. */
typedef struct {
    int64_t count;
    double longest_ms;
    int64_t buckets[METER_BUCKETS];
} Meter;

void meter_add(Meter *meter, double duration_ms);
/* `share` is 0.99 for the p99. */
double meter_quantile_ms(const Meter *meter, double share);

/* Sorts the values. */
double meter_median(double *values, size_t count);

double meter_clock_ms(clockid_t clock);

static inline double meter_now_ms(void) {
    return meter_clock_ms(CLOCK_MONOTONIC);
}

#endif

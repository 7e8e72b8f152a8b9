#include "tests/bench/speed/meter.h"

#include <math.h>

#include "tests/bench/speed/fatal.h"

static const double SHORTEST_MS = 0.001, BUCKET_GROWTH = 1.01;

void meter_add(Meter *meter, double duration_ms) {
    int bucket = (int)(log(fmax(duration_ms / SHORTEST_MS, 1)) / log(BUCKET_GROWTH));
    meter->buckets[bucket < METER_BUCKETS ? bucket : METER_BUCKETS - 1]++;
    meter->count++;
    meter->longest_ms = fmax(meter->longest_ms, duration_ms);
}

double meter_quantile_ms(const Meter *meter, double share) {
    int64_t left = (int64_t)ceil(share * (double)meter->count);
    int bucket = 0;
    while (bucket < METER_BUCKETS && left > 0)
        left -= meter->buckets[bucket++];
    return fmin(SHORTEST_MS * pow(BUCKET_GROWTH, bucket), meter->longest_ms);
}

static int compare(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double meter_median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double meter_clock_ms(clockid_t clock) {
    struct timespec now;
    if (clock_gettime(clock, &now) != 0)
        fatal_errno("cannot read a clock");
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

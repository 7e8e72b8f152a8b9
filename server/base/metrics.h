/* What a server counts about itself. Any thread may add to it. */
#ifndef MORPION_SERVER_BASE_METRICS_H
#define MORPION_SERVER_BASE_METRICS_H

#include <stdatomic.h>

#include "common/buffer.h"

enum { HISTOGRAM_BOUNDS = 9, METRICS_STATUS_LIMIT = 600 };

typedef _Atomic int64_t Counter;

static inline void counter_add(Counter *counter, int64_t amount) {
    atomic_fetch_add_explicit(counter, amount, memory_order_relaxed);
}

typedef struct {
    Counter buckets[HISTOGRAM_BOUNDS + 1], sum_us;
} Histogram;

void histogram_add(Histogram *histogram, int64_t duration_us);

typedef struct {
    Counter answers[METRICS_STATUS_LIMIT]; /* by status */
    Histogram requests, commits;
    Counter moves, matches_finished, failed_commits, waiters, damaged_records;
    _Atomic int64_t backed_up_at; /* as it was last read */
} Metrics;

/* In Prometheus's text format. */
void metrics_write(Buffer *out, const Metrics *metrics);
void metrics_write_gauge(Buffer *out, const char *name, const char *help, int64_t value);

#endif

#include "server/base/metrics.h"

#include <inttypes.h>

#include "common/now.h"

static const int64_t BOUNDS_US[HISTOGRAM_BOUNDS] = {250,   1000,   2500,   5000,   10000,
                                                    25000, 100000, 500000, 2500000};

void histogram_add(Histogram *histogram, int64_t duration_us) {
    int bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && duration_us > BOUNDS_US[bucket])
        bucket++;
    counter_add(&histogram->buckets[bucket], 1);
    counter_add(&histogram->sum_us, duration_us);
}

static void write_head(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_value(Buffer *out, const char *name, const char *type, const char *help,
                        int64_t value) {
    write_head(out, name, type, help);
    buffer_format(out, "%s %" PRId64 "\n", name, value);
}

void metrics_write_gauge(Buffer *out, const char *name, const char *help, int64_t value) {
    write_value(out, name, "gauge", help, value);
}

/* In seconds. If `since_at` is 0 it is +Inf, which is above any limit that an alert may set. */
static void write_age(Buffer *out, const char *name, const char *help, int64_t since_at) {
    int64_t age_ms = now_wall_ms() - since_at;
    write_head(out, name, "gauge", help);
    if (since_at)
        buffer_format(out, "%s %" PRId64 "\n", name, age_ms > 0 ? age_ms / 1000 : 0);
    else
        buffer_format(out, "%s +Inf\n", name);
}

static void write_histogram(Buffer *out, const char *name, const char *help,
                            const Histogram *histogram) {
    write_head(out, name, "histogram", help);
    int64_t count = 0;
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++) {
        count += histogram->buckets[i];
        buffer_format(out, "%s_bucket{le=\"%g\"} %" PRId64 "\n", name, (double)BOUNDS_US[i] / 1e6,
                      count);
    }
    count += histogram->buckets[HISTOGRAM_BOUNDS];
    buffer_format(out, "%s_bucket{le=\"+Inf\"} %" PRId64 "\n%s_sum %.6f\n%s_count %" PRId64 "\n",
                  name, count, name, (double)histogram->sum_us / 1e6, name, count);
}

void metrics_write(Buffer *out, const Metrics *metrics) {
    write_head(out, "morpion_http_requests_total", "counter", "Requests answered, by status.");
    for (int status = 0; status < METRICS_STATUS_LIMIT; status++)
        if (metrics->answers[status] || status == 200)
            buffer_format(out, "morpion_http_requests_total{code=\"%d\"} %" PRId64 "\n", status,
                          (int64_t)metrics->answers[status]);
    write_histogram(out, "morpion_http_request_duration_seconds",
                    "From a request's arrival to its answer, without long polls and streams.",
                    &metrics->requests);
    write_histogram(out, "morpion_commit_duration_seconds",
                    "Transactions that wrote, with their commit.", &metrics->commits);
    write_value(out, "morpion_commit_failures_total", "counter", "Transactions that failed.",
                metrics->failed_commits);
    write_value(out, "morpion_moves_total", "counter", "Moves committed.", metrics->moves);
    write_value(out, "morpion_matches_finished_total", "counter", "Results committed.",
                metrics->matches_finished);
    metrics_write_gauge(out, "morpion_waiters", "Open long polls and event streams.",
                        metrics->waiters);
    metrics_write_gauge(out, "morpion_damaged_records", "Damaged records that are set aside.",
                        metrics->damaged_records);
    write_age(out, "morpion_backup_age_seconds",
              "Since the last backup began; +Inf if there has been none.", metrics->backed_up_at);
}

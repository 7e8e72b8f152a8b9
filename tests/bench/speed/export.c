/* Exports of the large database, each from a server that has just started. */
#include "tests/bench/fill/facts.h"
#include "tests/bench/speed/ask.h"
#include "tests/bench/speed/databases.h"
#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/meter.h"
#include "tests/bench/speed/report.h"

enum { TARGET_PER_SECOND = 50000, TARGET_MIB = 20 };

typedef struct {
    long lines;
    double wall_ms, cpu_ms, growth_kib;
} Download;

static void count_lines(Link *link) {
    Download *download = link->owner;
    Buffer *body = &link->answer.body;
    for (const char *at = body->data; (at = strchr(at, '\n')); at++)
        download->lines++;
    body->size = 0;
    *body->data = '\0';
}

static Download download(const Bench *bench, const char *query) {
    Path database = databases_scratch(bench, bench->matches);
    Process server = databases_serve(bench, &database);
    Download result = {0};
    Link link;
    link_open(&link, &server.address);
    link.owner = &result;
    link.on_data = count_lines;
    double before_kib = process_memory_kib(server.pid), before_ms = process_cpu_ms(server.pid);
    ask(&link, NULL, NULL, "/v1/export?%s", query);
    result.wall_ms = meter_now_ms() - link.sent_ms;
    result.cpu_ms = process_cpu_ms(server.pid) - before_ms;
    result.growth_kib = process_peak_memory_kib(server.pid) - before_kib;
    link_close(&link);
    process_stop(&server);
    return result;
}

static void measure_format(const Bench *bench, const char *name, const char *query, int headings) {
    Download result = download(bench, query);
    long matches = result.lines - headings;
    if (matches < bench->matches)
        fatal("the export has only %ld of %ld matches", matches, bench->matches);
    char row[PEEK_TEXT_SIZE];
    snprintf(row, sizeof row, "%s, speed", name);
    report_at_least(row, 1000 * (double)matches / result.wall_ms, TARGET_PER_SECOND, "a second");
    snprintf(row, sizeof row, "%s, server CPU a match", name);
    report_figure(row, 1000 * result.cpu_ms / (double)matches, "µs");
    snprintf(row, sizeof row, "%s, most extra memory", name);
    report_at_most(row, result.growth_kib / 1024, TARGET_MIB, "MiB");
}

void bench_export(const Bench *bench) {
    databases_scratch(bench, bench->matches); /* any filling comes before the table */
    char subject[PEEK_TEXT_SIZE];
    snprintf(subject, sizeof subject, "Export of %ld matches", bench->matches);
    report_targets(subject);
    measure_format(bench, "NDJSON", "format=ndjson", 0);
    measure_format(bench, "CSV", "format=csv", 1);
    report_figure("Only an ordinary player's",
                  download(bench, "player=" FILL_ORDINARY_PLAYER).wall_ms, "ms");
}

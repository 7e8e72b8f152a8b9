/* How long after a match's deadline a waiting client hears that the flag has fallen. */
#include "api/times.h"
#include "tests/bench/speed/ask.h"
#include "tests/bench/speed/crowd.h"
#include "tests/bench/speed/databases.h"
#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/report.h"

enum { SAMPLES = 100, TARGET_MS = 50 };

static double measure_one(Link *link, const Text *creator, const Text *joiner) {
    Text match = ask_new_match(link, creator, "game=ultimate&clock.per_move_ms=100");
    const char *started = ask_join(link, joiner, &match);
    int64_t deadline_at;
    if (!time_parse(peek_text(started, "deadline_at").text, &deadline_at))
        fatal("match %s has no deadline", match.text);
    const char *ended = ask(link, NULL, NULL, "/v1/matches/%s?after=%ld", match.text,
                            peek_number(started, "version"));
    double lateness_ms = meter_clock_ms(CLOCK_REALTIME) - (double)deadline_at;
    if (strcmp(peek_text(ended, "reason").text, "timeout") != 0)
        fatal("match %s did not end on time", match.text);
    return lateness_ms;
}

static void measure(const Address *address, const char *median_name, const char *latest_name) {
    Link link;
    link_open(&link, address);
    Text creator = ask_new_player(&link), joiner = ask_new_player(&link);
    Meter meter = {0};
    for (int i = 0; i < SAMPLES; i++)
        meter_add(&meter, measure_one(&link, &creator, &joiner));
    link_close(&link);
    report_figure(median_name, meter_quantile_ms(&meter, 0.5), "ms");
    report_at_most(latest_name, meter.longest_ms, TARGET_MS, "ms");
}

void bench_flags(const Bench *bench) {
    Path database = databases_scratch(bench, 0);
    Process server = databases_serve(bench, &database);
    report_targets("Lateness of 100 flags");
    measure(&server.address, "Idle server, median", "Idle server, latest");
    Crowd *crowd = crowd_start(
        &(CrowdPlan){LOAD_MOVES, bench->game, (int)bench->connections, &server.address, 1});
    measure(&server.address, "Under load, median", "Under load, latest");
    crowd_stop(crowd);
    process_stop(&server);
}

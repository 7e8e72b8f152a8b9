/* What the arena adds to a move, and what it gains from a second core. */
#include <jansson.h>
#include <stdlib.h>

#include "tests/bench/speed/bench.h"
#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/meter.h"
#include "tests/bench/speed/process.h"
#include "tests/bench/speed/report.h"

typedef struct {
    double wall_ms, moves;
} Timing;

static Timing play(const Bench *bench, const char *player, const char *games, const char *jobs) {
    double began_ms = meter_clock_ms(CLOCK_MONOTONIC);
    Process arena = process_start((const char *[]){"sh", "-c", "exec \"$@\" 2>/dev/null", "sh",
                                                   bench->morpion, "arena", "--json", "--games",
                                                   games, "--jobs", jobs, player, player, NULL});
    json_t *results = json_loadf(arena.output, 0, NULL);
    Timing outcome = {meter_clock_ms(CLOCK_MONOTONIC) - began_ms};
    json_int_t first, second;
    if (json_unpack(results, "{s[{sI}{sI}]}", "players", "moves", &first, "moves", &second))
        fatal("the arena failed with %s", player);
    outcome.moves = (double)(first + second);
    json_decref(results);
    process_stop(&arena);
    return outcome;
}

static double cost_of_a_move_ms(const Bench *bench, const char *player) {
    Meter meter = {0};
    for (long round = 0; round < bench->rounds; round++) {
        Timing outcome = play(bench, player, "400", "1");
        meter_add(&meter, outcome.wall_ms / outcome.moves);
    }
    return meter_quantile_ms(&meter, 0.5);
}

static double gain_of_two_jobs(const Bench *bench, const char *player, const char *games) {
    double wall_ms[2] = {0};
    for (long run = 0; run < 2 * bench->rounds; run++)
        wall_ms[run % 2] += play(bench, player, games, run % 2 ? "2" : "1").wall_ms;
    return wall_ms[0] / wall_ms[1];
}

void bench_arena(const Bench *bench) {
    report_targets("The arena");
    report_at_most("A move of an instant CodinGame program",
                   cost_of_a_move_ms(bench, "program:" INSTANT_PROGRAM), 0.2, "ms");
    report_at_most("A move of an instant json program",
                   cost_of_a_move_ms(bench, "json:" INSTANT_PROGRAM), 0.2, "ms");
    report_at_least("Two jobs against one, instant programs",
                    gain_of_two_jobs(bench, "json:" INSTANT_PROGRAM, "600"), 1.7, "times");
    report_at_least("Two jobs against one, level 6", gain_of_two_jobs(bench, "level:6", "200"), 1.7,
                    "times");
}

/* The server beside its references. Trials take turns, so that a slow spell hits all alike. */
#include <stdio.h>
#include <unistd.h>

#include "tests/bench/speed/report.h"
#include "tests/bench/speed/trial.h"

enum {
    BARE,
    READS,
    MOVES,
    BASELINE,
    DOUBLED,
    QUADRUPLED,
    WATCHED,
    SMALL,
    LARGE,
    PUSHES,
    BOARDGAME,
    TRIALS
};

static Sample run_baseline(const Bench *bench, const Trial *trial) {
    Bench other = *bench;
    other.morpion = bench->baseline;
    return trial_run_morpion(&other, trial);
}

static void plan(const Bench *bench, Trial trials[TRIALS]) {
    long usual = bench->connections;
    const Trial planned[TRIALS] = {
        [BARE] = {"Bare libmicrohttpd", PART_MOVES | PART_READS, trial_run_bare, LOAD_BARE, usual},
        [READS] = {"Reads", PART_READS, trial_run_morpion, LOAD_READS, usual},
        [MOVES] = {"Moves", PART_MOVES | PART_WATCHERS | PART_CONNECTIONS, trial_run_morpion,
                   LOAD_MOVES, usual},
        [BASELINE] = {"The baseline's moves", bench->baseline ? PART_MOVES : 0, run_baseline,
                      LOAD_MOVES, usual},
        [DOUBLED] = {"Moves", PART_CONNECTIONS, trial_run_morpion, LOAD_MOVES, 2 * usual},
        [QUADRUPLED] = {"Moves", PART_CONNECTIONS, trial_run_morpion, LOAD_MOVES, 4 * usual},
        [WATCHED] = {"Moves", PART_WATCHERS, trial_run_morpion, LOAD_MOVES, usual, bench->watchers},
        [SMALL] = {"Moves", PART_SCALE, trial_run_morpion, LOAD_MOVES, usual,
                   .matches = bench->matches / 10},
        [LARGE] = {"Moves", PART_SCALE, trial_run_morpion, LOAD_MOVES, usual,
                   .matches = bench->matches},
        [PUSHES] = {"Pushed moves", PART_PUSH, trial_run_morpion, LOAD_PUSHES, usual},
        [BOARDGAME] = {"boardgame.io's moves", PART_PUSH, trial_run_boardgame, LOAD_PUSHES, usual},
    };
    memcpy(trials, planned, sizeof planned);
}

static Sample median(const Sample *samples, size_t count) {
    Sample middle;
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        double values[BENCH_MAX_ROUNDS];
        for (size_t i = 0; i < count; i++)
            values[i] = samples[i].figures[figure];
        middle.figures[figure] = meter_median(values, count);
    }
    return middle;
}

static void show_progress(const Bench *bench, const Trial *trial, long round) {
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\033[Kround %ld of %ld: %s\r", round + 1, bench->rounds, trial->name);
}

static void run_trials(const Bench *bench, const Trial *trials, Sample results[TRIALS]) {
    Sample samples[TRIALS][BENCH_MAX_ROUNDS] = {0};
    for (long round = 0; round < bench->rounds; round++) {
        for (int i = 0; i < TRIALS; i++) {
            if (!(trials[i].parts & bench->parts))
                continue;
            show_progress(bench, &trials[i], round);
            samples[i][round] = trials[i].run(bench, &trials[i]);
        }
    }
    for (int i = 0; i < TRIALS; i++)
        results[i] = median(samples[i], (size_t)bench->rounds);
}

static void print_trial(const Trial *trial, const Sample *result) {
    printf("| %s", trial->name);
    if (trial->watchers)
        printf(", %ld watchers", trial->watchers);
    if (trial->matches)
        printf(", %ld stored matches", trial->matches);
    printf(" | %ld |", trial->connections);
    trial_print(result);
}

static double ratio(const Sample *results, Figure figure, int trial, int reference) {
    return results[trial].figures[figure] / results[reference].figures[figure];
}

static void report_watchers(const Sample *results) {
    report_at_most("An idle watcher's memory", results[WATCHED].figures[WATCHER_KIB], 20, "KiB");
    report_at_most("A move's CPU with watchers, against none",
                   ratio(results, SERVER_CPU_US, WATCHED, MOVES), 1.2, "×");
    report_at_least("Moves a second with watchers, against none",
                    ratio(results, PER_SECOND, WATCHED, MOVES), 0.8, "×");
}

static void report_scale(const Sample *results) {
    report_at_most("A move's CPU on the large database, against the small",
                   ratio(results, SERVER_CPU_US, LARGE, SMALL), 1.2, "×");
    report_at_least("Moves a second on the large database, against the small",
                    ratio(results, PER_SECOND, LARGE, SMALL), 0.8, "×");
    /* "No more", but for what differs between two runs on one database. */
    report_at_most("Memory on the large database, against the small",
                   ratio(results, MEMORY_KIB, LARGE, SMALL), 1.05, "×");
    report_at_most("Start-up on the large database", results[LARGE].figures[START_MS], 1000, "ms");
}

static void report_ratios(unsigned parts, const Sample *results) {
    report_targets("Comparison");
    if (parts & PART_MOVES)
        report_at_most("A durable move's CPU, against a bare request",
                       ratio(results, SERVER_CPU_US, MOVES, BARE), 5, "×");
    if (results[BASELINE].figures[PER_SECOND] > 0)
        report_at_most("A durable move's CPU, against the baseline's",
                       ratio(results, SERVER_CPU_US, MOVES, BASELINE), 1, "×");
    if (parts & PART_READS)
        report_at_most("A read's CPU, against a bare request",
                       ratio(results, SERVER_CPU_US, READS, BARE), 1.5, "×");
    if (parts & PART_PUSH)
        report_at_most("A durable, pushed move's CPU, against boardgame.io's",
                       ratio(results, SERVER_CPU_US, PUSHES, BOARDGAME), 0.25, "×");
    if (parts & PART_WATCHERS)
        report_watchers(results);
    if (parts & PART_SCALE)
        report_scale(results);
}

void bench_ratios(const Bench *bench) {
    Trial trials[TRIALS];
    Sample results[TRIALS];
    plan(bench, trials);
    run_trials(bench, trials, results);
    report_table("Load | Connections | " TRIAL_COLUMNS);
    for (int i = 0; i < TRIALS; i++)
        if (trials[i].parts & bench->parts)
            print_trial(&trials[i], &results[i]);
    if (bench->parts & (PART_CONNECTIONS - 1))
        report_ratios(bench->parts, results);
}

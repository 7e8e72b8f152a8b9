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
    BASELINE_READS,
    DOUBLED,
    QUADRUPLED,
    WATCHED,
    SMALL,
    LARGE,
    PUSHES,
    BOARDGAME,
    TRIALS
};

typedef struct {
    Sample rounds[TRIALS][BENCH_MAX_ROUNDS];
    Sample medians[TRIALS];
    size_t round_count;
} Results;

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
        [BASELINE_READS] = {"The baseline's reads", bench->baseline ? PART_READS : 0, run_baseline,
                            LOAD_READS, usual},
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

/* Every other round goes backwards, so that no trial always follows another. */
static void run_trials(const Bench *bench, const Trial *trials, Results *results) {
    *results = (Results){.round_count = (size_t)bench->rounds};
    for (long round = 0; round < bench->rounds; round++) {
        for (int turn = 0; turn < TRIALS; turn++) {
            int i = round % 2 ? TRIALS - 1 - turn : turn;
            if (!(trials[i].parts & bench->parts))
                continue;
            show_progress(bench, &trials[i], round);
            results->rounds[i][round] = trials[i].run(bench, &trials[i]);
        }
    }
    for (int i = 0; i < TRIALS; i++)
        results->medians[i] = median(results->rounds[i], results->round_count);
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

/* Each round gives one ratio. Nothing is printed unless both trials were run. */
static void compare(const Results *results, const char *name, Figure figure, int trial,
                    int reference) {
    size_t count = results->round_count;
    if (!results->medians[trial].figures[figure] || !results->medians[reference].figures[figure])
        return;
    double ratios[BENCH_MAX_ROUNDS];
    for (size_t round = 0; round < count; round++)
        ratios[round] = results->rounds[trial][round].figures[figure] /
                        results->rounds[reference][round].figures[figure];
    double middle = meter_median(ratios, count);
    printf("| %s | %.2f | %.2f to %.2f |\n", name, middle, ratios[0], ratios[count - 1]);
}

static void report_ratios(const Results *results) {
    report_table("Ratio | Median | Range over the rounds");
    compare(results, "A durable move's CPU, to a bare request's", SERVER_CPU_US, MOVES, BARE);
    compare(results, "A read's CPU, to a bare request's", SERVER_CPU_US, READS, BARE);
    compare(results, "A durable, pushed move's CPU, to boardgame.io's", SERVER_CPU_US, PUSHES,
            BOARDGAME);
    compare(results, "A move's CPU, to the baseline's", SERVER_CPU_US, MOVES, BASELINE);
    compare(results, "A read's CPU, to the baseline's", SERVER_CPU_US, READS, BASELINE_READS);
    compare(results, "A move's CPU with watchers, to none", SERVER_CPU_US, WATCHED, MOVES);
    compare(results, "Moves a second with watchers, to none", PER_SECOND, WATCHED, MOVES);
    compare(results, "A move's CPU on the large database, to the small", SERVER_CPU_US, LARGE,
            SMALL);
    compare(results, "Moves a second on the large database, to the small", PER_SECOND, LARGE,
            SMALL);
    compare(results, "Memory on the large database, to the small", MEMORY_KIB, LARGE, SMALL);
}

void bench_ratios(const Bench *bench) {
    static Results results;
    Trial trials[TRIALS];
    plan(bench, trials);
    run_trials(bench, trials, &results);
    report_table("Load | Connections | " TRIAL_COLUMNS);
    for (int i = 0; i < TRIALS; i++)
        if (trials[i].parts & bench->parts)
            print_trial(&trials[i], &results.medians[i]);
    if (bench->parts & (PART_CONNECTIONS - 1))
        report_ratios(&results);
    if (bench->parts & (PART_WATCHERS | PART_SCALE))
        report_targets("Also");
    if (bench->parts & PART_WATCHERS)
        report_at_most("An idle watcher's memory", results.medians[WATCHED].figures[WATCHER_KIB],
                       20, "KiB");
    if (bench->parts & PART_SCALE)
        report_at_most("Start-up on the large database", results.medians[LARGE].figures[START_MS],
                       1000, "ms");
}

/* One measurement of one server under one load. */
#ifndef MORPION_TESTS_BENCH_SPEED_TRIAL_H
#define MORPION_TESTS_BENCH_SPEED_TRIAL_H

#include "tests/bench/speed/bench.h"
#include "tests/bench/speed/crowd.h"

typedef enum {
    PER_SECOND,
    P50_MS,
    P99_MS,
    SERVER_CPU_US, /* for each move or read, as is the next */
    GENERATOR_CPU_US,
    MEMORY_KIB,
    WATCHER_KIB,
    START_MS,
    FIGURE_COUNT,
} Figure;

typedef struct {
    double figures[FIGURE_COUNT];
} Sample;

typedef struct Trial Trial;
struct Trial {
    const char *name;
    unsigned parts; /* those that need it */
    /* One of the three below. Each starts a server of its own. */
    Sample (*run)(const Bench *bench, const Trial *trial);
    Load load;
    long connections, watchers, matches;
};

Sample trial_run_morpion(const Bench *bench, const Trial *trial);
Sample trial_run_bare(const Bench *bench, const Trial *trial);
Sample trial_run_boardgame(const Bench *bench, const Trial *trial);

/* Lets a crowd play for a while. The servers are the processes in `pids`. */
Sample trial_measure(Crowd *crowd, const pid_t *pids, int pid_count, double duration_ms);

/* The columns of trial_print, which ends a row. */
#define TRIAL_COLUMNS "A second | p50 ms | p99 ms | Server µs | Generator µs | Server MiB"
void trial_print(const Sample *sample);

#endif

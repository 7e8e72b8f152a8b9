/* What was asked for, and the parts that answer it. */
#ifndef MORPION_TESTS_BENCH_SPEED_BENCH_H
#define MORPION_TESTS_BENCH_SPEED_BENCH_H

#include "tests/bench/speed/link.h"

enum { BENCH_MAX_SERVERS = 16, BENCH_MAX_ROUNDS = 25 };

typedef enum {
    PART_MOVES = 1 << 0,
    PART_READS = 1 << 1,
    PART_PUSH = 1 << 2,
    PART_WATCHERS = 1 << 3,
    PART_SCALE = 1 << 4,
    PART_CONNECTIONS = 1 << 5,
    PART_FLAGS = 1 << 6,
    PART_SWISS = 1 << 7,
    PART_EXPORT = 1 << 8,
    PART_LISTS = 1 << 9,
    PART_NEIGHBOURS = 1 << 10,
    PART_ARENA = 1 << 11,
    PART_LADDER = 1 << 12,
    PART_LAB = 1 << 13,
    PART_ROSTERS = 1 << 14,
    PART_BOARDS = 1 << 15,
    PART_ORGANISERS = 1 << 16,
    PART_PAGE = 1 << 17,
    PART_PULL = 1 << 18,
    PART_HOSTING = 1 << 19,
    PART_VERIFY = 1 << 20,
} Part;

typedef struct {
    unsigned parts;
    long seconds, rounds, connections, watchers, matches;
    const char *game, *data, *morpion;
    const char *baseline;   /* another binary, or NULL */
    const char *postgresql; /* a URL, or NULL */
    long only_case;         /* of the neighbours, or 0 */

    /* Of servers that somebody else has started. */
    Address servers[BENCH_MAX_SERVERS];
    pid_t pids[BENCH_MAX_SERVERS];
    int server_count, pid_count;
    bool pushes;
} Bench;

/* Exits after --help or a mistake. */
Bench bench_read_arguments(int count, char **arguments);

/* Those of the parts from PART_MOVES to PART_CONNECTIONS that were asked for. */
void bench_ratios(const Bench *bench);
void bench_flags(const Bench *bench);
void bench_swiss(const Bench *bench);
void bench_export(const Bench *bench);
void bench_pull(const Bench *bench);
void bench_lists(const Bench *bench);
void bench_neighbours(const Bench *bench);
void bench_arena(const Bench *bench);
void bench_hosting(const Bench *bench);
void bench_lab(const Bench *bench);
void bench_ladder(const Bench *bench);
void bench_rosters(const Bench *bench);
void bench_largest_class(const Bench *bench);
void bench_boards(const Bench *bench);
void bench_organisers(const Bench *bench);
void bench_page(const Bench *bench);
/* Plays against `servers`. */
void bench_soak(const Bench *bench);

#endif

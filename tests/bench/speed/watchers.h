/* Event streams of matches in which nobody moves. */
#ifndef MORPION_TESTS_BENCH_SPEED_WATCHERS_H
#define MORPION_TESTS_BENCH_SPEED_WATCHERS_H

#include "tests/bench/speed/process.h"

/* All zeroes is none. */
typedef struct {
    Link *links;
    long count;
    double each_kib; /* by which the server's resident memory grew */
} Watchers;

/* Returns once each has its first event. */
Watchers watchers_open(const Process *server, long count);
void watchers_close(Watchers *watchers);

#endif

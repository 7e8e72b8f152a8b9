/* The load: tables at which two players play one random match after another. Each table has one
 * request in flight, and sends the next as soon as it may. */
#ifndef MORPION_TESTS_BENCH_SPEED_CROWD_H
#define MORPION_TESTS_BENCH_SPEED_CROWD_H

#include "tests/bench/speed/link.h"
#include "tests/bench/speed/meter.h"

typedef enum {
    LOAD_MOVES,
    LOAD_PUSHES, /* both players follow an event stream, and a move lasts until the opponent's has
                    it */
    LOAD_READS,  /* a table plays an opening, then reads that match again and again */
    LOAD_BARE,   /* the same reads, of a server that knows no matches */
} Load;

typedef struct {
    Load load;
    const char *game;
    int tables;
    const Address *servers; /* each request goes to any of them, as through a load balancer */
    int server_count;
} CrowdPlan;

typedef struct {
    CrowdPlan plan;
    Meter *meter; /* counts moves or reads, while it is not NULL */
    /* The rest is private. */
    struct Table *tables;
    int ready, stopped;
    bool stopping;
} Crowd;

/* Returns once every table is at its steady work, which goes on whenever the links run. */
Crowd *crowd_start(const CrowdPlan *plan);
/* Waits for the requests in flight, and frees it. */
void crowd_stop(Crowd *crowd);

#endif

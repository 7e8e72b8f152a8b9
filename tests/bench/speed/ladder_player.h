/* A ladder's entrant, who waits for each turn and answers at once. */
#ifndef MORPION_TESTS_BENCH_SPEED_LADDER_PLAYER_H
#define MORPION_TESTS_BENCH_SPEED_LADDER_PLAYER_H

#include "tests/bench/speed/link.h"
#include "tests/bench/speed/peek.h"

typedef struct {
    Link *link;
    Text token;
    long *resignations; /* if not NULL, it resigns in place of moving, and counts that here */
    /* The rest is private. */
    Random random;
    bool is_waiting;
} LadderPlayer;

/* It goes on whenever the links run, and must stay where it is. */
void ladder_player_start(LadderPlayer *ladder_player);

/* The fields of a form for a ladder without pauses. */
const char *ladder_settings(void);

#endif

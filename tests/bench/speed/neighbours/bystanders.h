/* Players of unrelated rated games at 1 s a move, who wait on /v1/me/turn and answer in 50 ms. */
#ifndef MORPION_TESTS_BENCH_SPEED_NEIGHBOURS_BYSTANDERS_H
#define MORPION_TESTS_BENCH_SPEED_NEIGHBOURS_BYSTANDERS_H

#include "tests/bench/speed/neighbours/scene.h"

enum { BYSTANDER_GAMES = 3 };

typedef struct {
    /* Of a move's answer, of the news of it to the opponent, and of /v1/me/turn asked afresh. */
    Meter waits;
    int lost_count; /* games on time */
} Ordeal;

/* Two players for each game. */
Ordeal bystanders_play(Scene *scene, const Guest *players, double duration_ms);

#endif

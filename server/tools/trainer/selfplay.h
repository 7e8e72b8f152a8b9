/* The search plays itself, to make samples. */
#ifndef MORPION_SERVER_TOOLS_TRAINER_SELFPLAY_H
#define MORPION_SERVER_TOOLS_TRAINER_SELFPLAY_H

#include "server/tools/trainer/subject.h"

/* A game that stalls is cut off here, or it would fill the samples with one loop. */
enum { SELFPLAY_MOST_SAMPLES = 120 };

/* Plays one game at `nodes` nodes a move, and returns how many samples it gave. */
int selfplay_game(void *memory, Random *random, uint64_t nodes,
                  Sample samples[SELFPLAY_MOST_SAMPLES]);

#endif

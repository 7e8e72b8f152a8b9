/* The search plays itself, to make samples. */
#ifndef MORPION_SERVER_TOOLS_TRAINER_SELFPLAY_H
#define MORPION_SERVER_TOOLS_TRAINER_SELFPLAY_H

#include "rules/engine/ultimate/search.h"
#include "rules/random.h"
#include "server/tools/trainer/sample.h"

/* Plays one game at `nodes` nodes a move, and returns how many samples it gave. */
int selfplay_game(Search *search, Random *random, uint64_t nodes, Sample samples[ULTIMATE_CELLS]);

#endif

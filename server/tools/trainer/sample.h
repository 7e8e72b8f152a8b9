/* A position from self-play, and what the network should say of it. */
#ifndef MORPION_SERVER_TOOLS_TRAINER_SAMPLE_H
#define MORPION_SERVER_TOOLS_TRAINER_SAMPLE_H

#include "rules/games/ultimate.h"

typedef struct {
    UltimatePosition position;
    float target; /* the mover's expected score */
} Sample;

#endif

/* The shape of Ultimate's network, for subject.h. */
#ifndef MORPION_SERVER_TOOLS_TRAINER_ULTIMATE_H
#define MORPION_SERVER_TOOLS_TRAINER_ULTIMATE_H

#include "rules/engine/ultimate/search.h"

typedef UltimatePosition Position;

#endif

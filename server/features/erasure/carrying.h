/* A restore brings back no note that was erased from a match. */
#ifndef MORPION_SERVER_FEATURES_ERASURE_CARRYING_H
#define MORPION_SERVER_FEATURES_ERASURE_CARRYING_H

#include "server/site/commit/carrying.h"

void erasure_carry_over(Carrying *carrying);

#endif

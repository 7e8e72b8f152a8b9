/* A restore gives a cheat no win back: a result that the backup has is annulled again. */
#ifndef MORPION_SERVER_FEATURES_ANNULMENTS_CARRYING_H
#define MORPION_SERVER_FEATURES_ANNULMENTS_CARRYING_H

#include "server/site/commit/carrying.h"

void annulments_carry_over(Carrying *carrying);

#endif

#ifndef MORPION_RULES_TOURNAMENT_SWISS_PAIRING_H
#define MORPION_RULES_TOURNAMENT_SWISS_PAIRING_H

#include "rules/tournament.h"

/* As tournament_pair. */
int swiss_pair(const Tournament *tournament, int round, Pairing *pairings);

#endif

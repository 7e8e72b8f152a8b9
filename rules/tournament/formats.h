/* tournament_pair, for each format. */
#ifndef MORPION_RULES_TOURNAMENT_FORMATS_H
#define MORPION_RULES_TOURNAMENT_FORMATS_H

#include "rules/tournament.h"

int round_robin_pair(const Tournament *tournament, int round, Pairing *pairings);
int swiss_pair(const Tournament *tournament, int round, Pairing *pairings);
int knockout_pair(const Tournament *tournament, int round, Pairing *pairings);

int round_robin_round_count(int entrant_count);
int knockout_round_count(int entrant_count);

#endif

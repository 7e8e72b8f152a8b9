/* What a pairing's results amount to. */
#ifndef MORPION_RULES_TOURNAMENT_PAIRING_H
#define MORPION_RULES_TOURNAMENT_PAIRING_H

#include "rules/tournament.h"

static inline Pairing pairing_new(int round, int x, int o) {
    return (Pairing){.round = round, .entrants = {x, o}};
}

static inline bool pairing_is_bye(const Pairing *pairing) {
    return pairing->entrants[1] == NO_ENTRANT;
}

/* Twice the points that a place has from it so far. */
int pairing_half_points(const Tournament *tournament, const Pairing *pairing, int place);
/* Whether it is over, and the place forfeited every game. */
bool pairing_forfeited_by(const Tournament *tournament, const Pairing *pairing, int place);

#endif

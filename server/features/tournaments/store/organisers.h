/* Who runs a tournament: its creator, and the co-organisers whom the creator has named.
 *
 * Anybody can be named without being asked. So being named gives powers, and takes nothing: the
 * creator gains no roster, pupil or event of theirs by it (see rosters.h). While a block stands
 * between the two, a co-organiser keeps their place in the list, since a block is not told, but has
 * no power and no part in the event. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_ORGANISERS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_ORGANISERS_H

#include "db/gate.h"
#include "server/features/tournaments/store/records.h"

bool tournament_has_organiser(const TournamentRecord *tournament, PlayerKey player);

/* All who are named and have not been removed, as entrants that have only their person. */
Entrants store_load_co_organisers(Store *store, int64_t tournament);
/* Nobody may be there twice. */
void store_replace_co_organisers(Store *store, int64_t tournament, const PlayerKey *players,
                                 int count);
/* Whether they were one. */
bool store_remove_co_organiser(Store *store, int64_t tournament, PlayerKey player);

/* That of whichever organiser is the most able to act. */
PlayerStanding store_organisers_standing(Store *store, const TournamentRecord *tournament);

/* Even if a block has set them aside. */
bool store_is_named_co_organiser(Store *store, int64_t tournament, PlayerKey player);

#endif

/* All that decides whether an organiser may enter somebody, for a whole list of players at once. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_NOMINEES_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_NOMINEES_H

#include "db/store.h"
#include "server/features/tournaments/store/player_keys.h"
#include "server/features/tournaments/store/records.h"

/* "The organisers" are here the tournament's creator, and whoever is acting. */
typedef struct {
    PlayerRecord player;
    bool blocks_organisers, is_blocked_by_organisers;
    bool is_entered, has_withdrawn, has_chosen_to_leave, is_disqualified;
} Nominee;

typedef struct {
    Nominee *items; /* the caller frees it */
    int count;
} Nominees;

/* In the order of `players`, leaving out any that is 0. There are fewer if the store has failed. */
Nominees store_load_nominees(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                             const PlayerKeys *players);

#endif

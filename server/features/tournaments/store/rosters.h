/* The labels and ids by which organisers know their entrants. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_ROSTERS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_ROSTERS_H

#include "db/store.h"
#include "server/features/tournaments/store/records.h"

RosterEntries store_load_roster(Store *store, int64_t tournament);
void roster_entries_free(RosterEntries *entries);
/* NULL if the player has none. */
const RosterEntry *roster_entries_find(const RosterEntries *entries, PlayerKey player);

typedef struct {
    PlayerRecord *items; /* the caller frees them */
    int count;
} Players;

/* In the order of store_load_roster. */
Players store_load_roster_players(Store *store, int64_t tournament);

bool store_is_on_roster(Store *store, int64_t tournament, PlayerKey player);
/* An entry that is there already keeps its `made`. */
void store_save_roster_entry(Store *store, int64_t tournament, const RosterEntry *entry);
/* From the roster that made the account, unless this one has the player already. */
void store_copy_roster_entry(Store *store, int64_t tournament, PlayerKey player);
void store_erase_roster(Store *store, int64_t tournament);

#endif

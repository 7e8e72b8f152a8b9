/* Tournaments, their entrants and their pairings. Each `load` or `find` that returns a bool is
 * false if there is no such row. */
#ifndef MORPION_DB_TOURNAMENTS_H
#define MORPION_DB_TOURNAMENTS_H

#include "db/store.h"
#include "db/tournament_records.h"

bool store_load_tournament(Store *store, int64_t key, TournamentRecord *tournament);
bool store_find_tournament(Store *store, const char *id, TournamentRecord *tournament);
/* Gives the record its key, if it has none. */
void store_save_tournament(Store *store, TournamentRecord *tournament);

typedef struct {
    const Game *game;   /* or NULL */
    int status;         /* or -1 */
    PlayerKey involved; /* as organiser or entrant; or 0 */
} TournamentFilter;

/* The newest that is older than `before_key`. */
bool store_load_previous_tournament(Store *store, const TournamentFilter *filter,
                                    int64_t before_key, TournamentRecord *tournament);
/* The one whose next round is due first. */
bool store_load_next_tournament(Store *store, TournamentRecord *tournament);

/* Those who alone may join, as entrants that have only their person. */
Entrants store_load_guests(Store *store, int64_t tournament);
void store_replace_guests(Store *store, int64_t tournament, const PlayerKey *players, int count);
bool store_admits(Store *store, int64_t tournament, PlayerKey player);

Entrants store_load_entrants(Store *store, int64_t tournament);
bool store_find_entrant(Store *store, int64_t tournament, PlayerKey player, Entrant *entrant);
bool store_load_entrant(Store *store, int64_t tournament, int seed, Entrant *entrant);
/* With or without those who have withdrawn. */
int store_count_entrants(Store *store, int64_t tournament, bool withdrawn_too);
int store_next_seed(Store *store, int64_t tournament);
void store_save_entrant(Store *store, int64_t tournament, const Entrant *entrant);
/* Drops those who have withdrawn, and numbers the rest by rating, then by order of joining. */
void store_seed_entrants(Store *store, const TournamentRecord *tournament);

void store_add_pairing(Store *store, int64_t tournament, int board, const Pairing *pairing);
bool store_load_pairing(Store *store, int64_t tournament, int round, int board, Pairing *pairing);
void store_save_pairing(Store *store, int64_t tournament, int board, const Pairing *pairing,
                        bool ended);
bool store_has_pairing_under_way(Store *store, int64_t tournament);
PairingMatches store_load_pairing_matches(Store *store, int64_t tournament);

/* False if its pairings name entrants or rounds that it does not have. Free it either way. */
bool store_load_crosstable(Store *store, const TournamentRecord *tournament,
                           Crosstable *crosstable);
void crosstable_free(Crosstable *crosstable);

#endif

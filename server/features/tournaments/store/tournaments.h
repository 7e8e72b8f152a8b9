/* Tournaments, their entrants and their pairings. Each `load` or `find` that returns a bool is
 * false if there is no such row. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_TOURNAMENTS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_TOURNAMENTS_H

#include "db/schema.h"
#include "db/store.h"
#include "server/features/tournaments/store/records.h"

bool store_load_tournament(Store *store, int64_t key, TournamentRecord *tournament);
bool store_find_tournament(Store *store, const char *id, TournamentRecord *tournament);
/* Gives the record its key, if it has none. */
void store_save_tournament(Store *store, TournamentRecord *tournament);

typedef struct {
    const Game *game;                     /* or NULL */
    int status;                           /* or -1 */
    int first_format, format_end;         /* a range; all zeroes for any */
    PlayerKey player, invited, organiser; /* or 0 */
} TournamentFilter;

/* The newest that is older than `before_key`. */
bool store_load_previous_tournament(Store *store, const TournamentFilter *filter,
                                    int64_t before_key, TournamentRecord *tournament);
/* Those that are between rounds, by the date. */
DueList store_list_round_timers(Store *store, size_t limit);
/* Those that start or end by the date. */
DueList store_list_tournament_dates(Store *store, size_t limit);
/* Makes overdue each whose start or next round is due, but no ladder. That takes it off the two
 * lists above, and gives it work of the kind WORK_OVERDUE that is due at once. */
void store_hold_overdue_tournaments(Store *store, int64_t now_at);
/* Of those that are not over. */
int store_count_ladders(Store *store, PlayerKey organiser);
/* The next key of one that the player organises or has entered; or 0. */
int64_t store_next_tournament_of(Store *store, PlayerKey player, int64_t after_key);
/* Raises its version. Every change that shows must. */
void store_touch_tournament(Store *store, int64_t key);

/* Those who alone may join, as entrants that have only their person. */
Entrants store_load_guests(Store *store, int64_t tournament);
/* None may be there twice. It holds at once, but store_move_guests must follow. */
void store_replace_guests(Store *store, int64_t tournament, const PlayerKey *players, int count);
/* One step of putting them in their table. `moved` starts at 0. Returns whether more are left. */
bool store_move_guests(Store *store, int64_t tournament, int64_t *moved);
bool store_admits(Store *store, int64_t tournament, PlayerKey player);

Entrants store_load_entrants(Store *store, int64_t tournament);
bool store_find_entrant(Store *store, int64_t tournament, PlayerKey player, Entrant *entrant);
bool store_load_entrant(Store *store, int64_t tournament, int seed, Entrant *entrant);
/* With or without those who have withdrawn. */
int store_count_entrants(Store *store, int64_t tournament, bool withdrawn_too);
/* Among those who have not withdrawn. */
bool store_has_human_entrant(Store *store, int64_t tournament);
int store_next_seed(Store *store, int64_t tournament);
void store_save_entrant(Store *store, int64_t tournament, const Entrant *entrant);
/* The caller must touch the tournament afterwards. To do so for each entrant would leave
 * PostgreSQL a thousand versions of one row, which it walks for every further statement. */
void store_save_entrant_of_many(Store *store, int64_t tournament, const Entrant *entrant);
bool store_is_disqualified(Store *store, int64_t tournament, PlayerKey player);
void store_set_disqualified(Store *store, int64_t tournament, PlayerKey player, bool disqualified);
/* Drops those who have withdrawn, and numbers the rest by rating, then by order of joining. */
void store_seed_entrants(Store *store, const TournamentRecord *tournament);

/* It needs its first game, unless it is a bye. */
void store_add_pairing(Store *store, int64_t tournament, int board, const Pairing *pairing);
bool store_load_pairing(Store *store, int64_t tournament, int round, int board, Pairing *pairing);
/* After a result. Unless it is closed, it then needs its next game. */
void store_save_pairing(Store *store, int64_t tournament, int board, const Pairing *pairing);
/* After a correction, which changes nothing else. */
void store_save_pairing_totals(Store *store, int64_t tournament, int board, const Pairing *pairing);
bool store_has_pairing_under_way(Store *store, int64_t tournament);
typedef struct {
    int first, last;
} Rounds;

#define ALL_ROUNDS ((Rounds){1, INT32_MAX})

/* By round and board. The caller frees them. */
Pairing *store_load_pairings(Store *store, int64_t tournament, Rounds rounds, int *count);
PairingMatches store_load_pairing_matches(Store *store, int64_t tournament, Rounds rounds);
/* The id of its latest game. */
bool store_find_last_game(Store *store, int64_t tournament, int round, int board,
                          char id[RECORD_ID_SIZE]);

bool store_find_neediest_pairing(Store *store, int64_t tournament, NeedyPairing *found);
void store_set_need(Store *store, int64_t tournament, const NeedyPairing *needy, PairingNeed need);
/* For the pairings under way: that of one seed, or all for NO_ENTRANT. */
void store_ask_for_endings(Store *store, int64_t tournament, int seed);
/* Whether one waits, in any tournament that the player organises or has entered. */
bool store_owes_endings(Store *store, PlayerKey player);

/* False if its pairings name entrants or rounds that it does not have. Free it either way. */
bool store_load_crosstable(Store *store, const TournamentRecord *tournament, Rounds rounds,
                           Crosstable *crosstable);
void crosstable_free(Crosstable *crosstable);

extern const Schema TOURNAMENTS_SCHEMA;

#endif

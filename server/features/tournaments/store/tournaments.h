/* Tournaments, with their guests, entrants, pairings and openings. Each `load` or `find` that
 * returns a bool is false if there is no such row. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_TOURNAMENTS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_TOURNAMENTS_H

#include "db/match_lists.h"
#include "server/features/tournaments/store/player_keys.h"
#include "server/features/tournaments/store/records.h"

bool store_load_tournament(Store *store, int64_t key, TournamentRecord *tournament);
bool store_find_tournament(Store *store, const char *id, TournamentRecord *tournament);
/* Gives the record its key, if it has none. */
void store_save_tournament(Store *store, TournamentRecord *tournament);

typedef struct {
    const Game *game;                     /* or NULL */
    int status, format;                   /* or -1 */
    PlayerKey player, invited, organiser; /* or 0 */
    FilterFlag hidden;
} TournamentFilter;

/* The newest that is older than `before_key`. */
bool store_load_previous_tournament(Store *store, const TournamentFilter *filter,
                                    int64_t before_key, TournamentRecord *tournament);
/* Those that are between rounds, by the date. */
DueList store_list_round_timers(Store *store, size_t limit);
/* Those that start or end by the date. */
DueList store_list_tournament_dates(Store *store, size_t limit);
/* Makes overdue each of that format whose start or next round is due, or whose games wait for a
 * place, unless it is hosted. That takes it off the two lists above, and gives it work of the kind
 * WORK_OVERDUE that is due at once. */
void store_hold_overdue_tournaments(Store *store, TournamentFormat format, int64_t now_at);
int store_count_unfinished_tournaments(Store *store, PlayerKey organiser, TournamentFormat format);
/* The next key of one that the player organises or has entered; or 0. */
int64_t store_next_tournament_of(Store *store, PlayerKey player, int64_t after_key);
/* Raises its version. Every change that shows must. */
void store_touch_tournament(Store *store, int64_t key);
/* Of all tournaments. */
void store_raise_tournament_versions(Store *store, int64_t least);

/* Those who alone may join, as entrants that have only their person. */
Entrants store_load_guests(Store *store, int64_t tournament);
/* None may be there twice. It holds at once, but store_move_guests must follow. */
void store_replace_guests(Store *store, int64_t tournament, const PlayerKey *players, int count);

enum { GUESTS_MOVED_AT_ONCE = 64 };

typedef struct {
    PlayerKey players[GUESTS_MOVED_AT_ONCE];
    int count;
} MovedGuests;

/* One step of putting them in their table. `cursor` starts at 0. Returns whether more are left. */
bool store_move_guests(Store *store, int64_t tournament, int64_t *cursor, MovedGuests *moved);
/* Whether a guest is still to be told: their invitation stands, they are neither in it nor cut off
 * from the site, and they have never been told of this tournament. */
bool store_guest_is_untold(Store *store, int64_t tournament, PlayerKey player);
void store_note_guest_told(Store *store, int64_t tournament, PlayerKey player);
int store_count_told_guests(Store *store, int64_t tournament);
bool store_admits(Store *store, int64_t tournament, PlayerKey player);

Entrants store_load_entrants(Store *store, int64_t tournament);
bool store_find_entrant(Store *store, int64_t tournament, PlayerKey player, Entrant *entrant);
bool store_load_entrant(Store *store, int64_t tournament, int seed, Entrant *entrant);
/* With or without those who have withdrawn. Those whom it awaits count too: see
 * qualifying_entry.h. */
int store_count_entrants(Store *store, int64_t tournament, bool withdrawn_too);
/* Those of whom entrant_can_play holds. */
int store_count_able_entrants(Store *store, int64_t tournament);
/* Among those who have not withdrawn. */
bool store_has_human_entrant(Store *store, int64_t tournament);
int store_next_seed(Store *store, int64_t tournament);
void store_save_entrant(Store *store, int64_t tournament, const Entrant *entrant);
/* The caller must touch the tournament afterwards. To do so for each entrant would leave
 * PostgreSQL a thousand versions of one row, which it walks for every further statement. */
void store_save_entrant_of_many(Store *store, int64_t tournament, const Entrant *entrant);
/* Before the start, as if they had joined in the order of its `seeds`. Any who have joined by
 * themselves stay as they are. */
void store_add_seeded_entrants(Store *store, int64_t tournament, const PlayerKeys *players);
Withdrawal store_load_withdrawal(Store *store, int64_t tournament, PlayerKey player);
void store_save_withdrawal(Store *store, int64_t tournament, PlayerKey player, Withdrawal how);
bool store_is_disqualified(Store *store, int64_t tournament, PlayerKey player);
void store_set_disqualified(Store *store, int64_t tournament, PlayerKey player, bool disqualified);
/* Drops those who have withdrawn, and numbers the rest: by its `seeds`, then by rating, and then by
 * order of joining. */
void store_seed_entrants(Store *store, const TournamentRecord *tournament);

/* It needs its first game, unless it is a bye. */
void store_add_pairing(Store *store, int64_t tournament, int board, const Pairing *pairing);
bool store_load_pairing(Store *store, int64_t tournament, int round, int board, Pairing *pairing);
/* One that is closed then needs nothing. An open one keeps its need, or else is given this one. */
void store_save_pairing(Store *store, int64_t tournament, int board, const Pairing *pairing,
                        PairingNeed need);
bool store_has_pairing_under_way(Store *store, int64_t tournament);
Pairings store_load_pairings(Store *store, int64_t tournament, Rounds rounds);
/* Without those that a host has lost, so a match's place in its pairing is its game's number. */
PairingMatches store_load_pairing_matches(Store *store, int64_t tournament, Rounds rounds);
/* Those of one pairing. */
PairingMatches store_load_games(Store *store, int64_t tournament, int round, int board);
/* The id of its latest match, even if a host has lost that. */
bool store_find_last_game(Store *store, int64_t tournament, int round, int board,
                          char id[RECORD_ID_SIZE]);

bool store_find_neediest_pairing(Store *store, int64_t tournament, NeedyPairing *found);
void store_set_need(Store *store, int64_t tournament, const NeedyPairing *needy, PairingNeed need);
/* For the pairings under way: that of one seed, or all for NO_ENTRANT. */
void store_ask_for_endings(Store *store, int64_t tournament, int seed);
/* Whether one waits, in any tournament that the player organises or has entered. */
bool store_owes_endings(Store *store, PlayerKey player);

void store_replace_openings(Store *store, int64_t tournament, const Openings *openings);
/* Those that its organiser has chosen. */
Openings store_load_openings(Store *store, int64_t tournament);
/* Only the one of that number, if there are any. After the last comes the first again. */
Openings store_load_nth_opening(Store *store, int64_t tournament, int64_t number);
/* The whole move lists of a pairing's games, which begin with the openings that it has had. */
Openings store_load_pairing_moves(Store *store, int64_t tournament, int round, int board);

/* Of one tournament, and its organiser. */
typedef struct {
    int64_t lead;    /* its unplayed games less its played ones */
    int64_t paid_ms; /* on the play clock: when time will have paid for all the organiser's */
    bool organiser_is_removed, organiser_is_suspended;
} Unplayed;

Unplayed store_load_unplayed(Store *store, int64_t tournament);
void store_add_to_unplayed_lead(Store *store, int64_t tournament, int change);
/* Puts `paid_ms` off by the cost, counting from now if it is past. A refund is a negative cost. */
void store_charge_organiser(Store *store, PlayerKey organiser, int64_t cost_ms, int64_t now_ms);

void store_set_games_wait(Store *store, int64_t tournament, GamesWait wait);
/* Makes the work on all of an organiser's waiting games due at once. */
void store_wake_waiting_games(Store *store, PlayerKey organiser);

/* One for each of a ladder's entrants, whether or not they have played. */
LadderEntrants store_load_ladder_entrants(Store *store, int64_t tournament);
bool store_load_ladder_entrant(Store *store, int64_t tournament, int seed, LadderEntrant *entrant);
void store_save_ladder_entrant(Store *store, int64_t tournament, const LadderEntrant *entrant);

/* The first `limit` after that seq. */
PastResults store_load_ladder_results(Store *store, int64_t tournament, int64_t after_seq,
                                      int limit);
/* The seed that was x in the last game between two seeds, or NO_ENTRANT. */
int store_load_last_x(Store *store, int64_t tournament, int one, int other);
void store_save_last_sides(Store *store, int64_t tournament, int x, int o);

void store_save_absentee(Store *store, const Absentee *absentee);
void store_remove_absentee(Store *store, int64_t tournament, PlayerKey player);
void store_remove_absentees(Store *store, int64_t tournament);
/* Those of all ladders: the first `limit` after that one, which may be all zeroes. */
Absentees store_load_absentees(Store *store, const Absentee *after, int limit);
/* Those of a ladder who have not withdrawn, and are absentees. */
Entrants store_load_resting(Store *store, int64_t tournament);

/* By level, a bit for each level that it has been given over `most` games with. */
void store_load_spent_meetings(Store *store, int64_t tournament, int most,
                               unsigned spent[ENGINE_LEVELS + 1]);
void store_add_meeting(Store *store, int64_t tournament, Meeting meeting);

/* False if its pairings name entrants or rounds that it does not have. Free it either way. */
bool store_load_crosstable(Store *store, const TournamentRecord *tournament, Rounds rounds,
                           Crosstable *crosstable);
void crosstable_free(Crosstable *crosstable);

#endif

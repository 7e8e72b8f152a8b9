/* Finding matches. Each function adds to a list that starts as all zeroes. For a reader,
 * a match whose row is damaged may be listed with an empty id. */
#ifndef MORPION_DB_MATCH_LISTS_H
#define MORPION_DB_MATCH_LISTS_H

#include "db/records.h"
#include "db/store.h"

typedef struct {
    int64_t created_at, key; /* the order of lists */
    char id[RECORD_ID_SIZE];
    bool is_refused; /* by the filter `computer`; no list that is handed out has such a place */
} MatchPlace;

typedef struct {
    MatchPlace *items; /* the caller frees it */
    size_t count;
} MatchList;

typedef enum { FILTER_ANY, FILTER_NO, FILTER_YES } FilterFlag;

/* Zero lets everything through, except for the times and `viewer`. */
typedef struct {
    const Game *game;
    unsigned statuses; /* one bit for each MatchStatus */
    PlayerKey player, invited;
    PlayerKey viewer; /* an unlisted match that waits passes only if they have a seat in it */
    int64_t tournament;
    FilterFlag open, rated, computer;
    int64_t since_at, until_at;
} MatchFilter;

static inline bool match_filter_takes_finished(const MatchFilter *filter) {
    return (!filter->statuses || filter->statuses & 1U << MATCH_FINISHED) && !filter->invited &&
           filter->open != FILTER_YES;
}

/* For the filter `computer`: whether it has a seat in the match with this key. */
#define SQL_HAS_COMPUTER(match)                                                                    \
    "(SELECT max((SELECT computer_level FROM players WHERE pk = seated.player))"                   \
    " FROM seats seated WHERE seated.match_pk = " match ") > 0"

/* Newest first: the first `limit` after `after`, which is NULL for the first page. Around a
 * damaged row, `open` and `viewer` are left for the caller to check.
 *
 * An index serves `computer` only for all the active matches without it. With that filter it
 * otherwise gives up rather than pass over many, and returns the last place that it tried. If it
 * does not give up, the result's key is 0. */
MatchPlace store_list_matches(Store *store, const MatchFilter *filter, const MatchPlace *after,
                              size_t limit, MatchList *list);

/* Finished matches, the latest to end first. `before` is INT64_MAX for the first page. Returns that
 * of the next, or 0. It gives up early rather than pass over many that the filter refuses. */
int64_t store_list_finished(Store *store, const MatchFilter *filter, int64_t before, size_t limit,
                            MatchList *list);

/* Waiting and active matches in which the player has a seat, taken or reserved; oldest first. */
void store_list_unfinished(Store *store, PlayerKey player, MatchList *list);
/* The same without their ids. */
void store_list_unfinished_keys(Store *store, PlayerKey player, MatchList *list);
/* Those in which it is taken. */
int64_t store_count_unfinished(Store *store, PlayerKey player);
/* Those in which the player's side is to move, the soonest due first. `game` may be NULL. */
void store_list_turns(Store *store, PlayerKey player, const Game *game, MatchList *list);

int64_t store_count_invitations(Store *store, PlayerKey player);
/* The key of the oldest from the sender who has sent most. */
int64_t store_find_surplus_invitation(Store *store, PlayerKey player);

/* Those waiting in matchmaking, or for a tournament's second side to show up. Only for a shared
 * store. */
void store_list_awaiting_presence(Store *store, MatchList *list);

/* In order of key. */
void store_list_all_matches(Store *store, int64_t after_key, size_t limit, MatchList *list);

DueList store_list_match_timers(Store *store, TimerKind kind, size_t limit);

/* For a filter; 0 if there is no such id. */
int64_t store_find_tournament_key(Store *store, const char *id);

#endif

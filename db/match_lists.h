/* Finding matches. Each function adds to a list that starts as all zeroes. */
#ifndef MORPION_DB_MATCH_LISTS_H
#define MORPION_DB_MATCH_LISTS_H

#include "db/records.h"
#include "db/store.h"

typedef struct {
    int64_t created_at, key; /* the order of lists */
    char id[RECORD_ID_SIZE];
} MatchPlace;

typedef struct {
    MatchPlace *items; /* the caller frees it */
    size_t count;
} MatchList;

typedef enum { FILTER_ANY, FILTER_NO, FILTER_YES } FilterFlag;

/* Zero lets everything through, except for the times. */
typedef struct {
    const Game *game;
    unsigned statuses; /* one bit for each MatchStatus */
    PlayerKey player, invited;
    int64_t tournament;
    FilterFlag open, rated;
    int64_t since_at, until_at;
} MatchFilter;

/* Newest first: the first `limit` after `after`, which is NULL for the first page. */
void store_list_matches(Store *store, const MatchFilter *filter, const MatchPlace *after,
                        size_t limit, MatchList *list);

/* Waiting and active matches in which the player has a seat, taken or reserved; oldest first. */
void store_list_unfinished(Store *store, PlayerKey player, MatchList *list);
/* Those in which it is taken. */
int64_t store_count_unfinished(Store *store, PlayerKey player);

/* Those that every server looks at now and then: waiting in matchmaking, waiting for a
 * tournament's o to show up, or active with the computer in them. One may be listed twice.
 * Only for a store that is shared. */
void store_list_tended_matches(Store *store, MatchList *list);

/* In order of key. */
void store_list_all_matches(Store *store, int64_t after_key, size_t limit, MatchList *list);

/* The most overdue first. */
void store_list_due_matches(Store *store, TimerKind kind, int64_t now, size_t limit,
                            MatchList *list);
/* INT64_MAX if no match has such a timer. */
int64_t store_next_match_timer(Store *store, TimerKind kind);

#endif

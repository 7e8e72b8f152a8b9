/* Finished matches, in the order in which they finished, or in that of their changes. */
#ifndef MORPION_DB_HISTORY_H
#define MORPION_DB_HISTORY_H

#include "db/match_lists.h"

int64_t store_last_match_seq(Store *store);

/* The matches whose number is above `after`, up to `last`. It may have gaps of any size. */
typedef struct {
    bool by_change; /* the number is their stored change (changes.h), and not their `seq` */
    int64_t after, last;
} HistoryRange;

/* Its beginning, with at most so many matches. */
HistoryRange store_history_block(Store *store, HistoryRange range, int count);

typedef bool (*HistoryVisitor)(void *context, const MatchRecord *record, const MoveTiming *timings);

/* Visits those of the range that pass the filter, whose times are on finishing. The visitor gets
 * NULL for a damaged match, and returns whether to go on.
 * A record has its moves and `ply` but no position, since a replay would take half of the time.
 * Its moves are safe to write in JSON or CSV as they are.
 * Returns the number up to which all were looked at. */
int64_t store_walk_history(Store *store, const MatchFilter *filter, HistoryRange range,
                           HistoryVisitor visit, void *context);

typedef struct {
    int64_t *numbers; /* rising; the caller frees it. NULL if a walk will do as well */
    size_t count;
} HistoryPicks;

/* If few matches can pass the filter, an index finds them sooner than a walk over all. These are
 * their numbers in that range, each of which has still to be walked. */
HistoryPicks store_pick_history(Store *store, const MatchFilter *filter, HistoryRange range);

#endif

/* Finished matches, in the order in which they finished. */
#ifndef MORPION_DB_HISTORY_H
#define MORPION_DB_HISTORY_H

#include "db/match_lists.h"

int64_t store_last_match_seq(Store *store);

typedef bool (*HistoryVisitor)(void *context, const MatchRecord *record, const MoveTiming *timings);

/* Visits those with a seq above `after_seq`, up to `last_seq`, that pass the filter, whose times
 * are on finishing. The visitor gets NULL for a damaged match, and returns whether to go on.
 * A record has its moves and `ply` but no position, since a replay would take half of the time.
 * Its moves are safe to write in JSON or CSV as they are.
 * Returns the seq up to which all were looked at. */
int64_t store_walk_history(Store *store, const MatchFilter *filter, int64_t after_seq,
                           int64_t last_seq, HistoryVisitor visit, void *context);

typedef struct {
    int64_t *seqs; /* rising; the caller frees it. NULL if a walk will do as well */
    size_t count;
} HistoryPicks;

/* If few matches can pass the filter, an index finds them sooner than a walk over all. These are
 * their seqs in that range, each of which has still to be walked. */
HistoryPicks store_pick_history(Store *store, const MatchFilter *filter, int64_t after_seq,
                                int64_t last_seq);

#endif

/* Moving ratings, and keeping their pasts. */
#ifndef MORPION_SERVER_FEATURES_RATINGS_RATINGS_H
#define MORPION_SERVER_FEATURES_RATINGS_RATINGS_H

#include "db/history.h"
#include "server/site/commit/txn.h"

/* The number of its kind of work, which only a migration asks for. */
enum { WORK_RATING_HISTORY = 8 };

/* Whether a rated match moves ratings under that rule. */
bool ratings_rule_counts(RatingRule rule, const Match *match);
/* Moves the ratings as that rule did or does, and says which it has moved. Both are by side. */
void ratings_apply_rule(RatingRule rule, const Match *match, Rating ratings[2], bool moved[2]);
/* For a match that has just ended, if it is finished and rated, and counts. */
void ratings_count_result(Txn *txn, MatchRecord *record);
/* Puts a player on the leaderboards or takes them off, as their saved record says. */
void ratings_rank_again(Txn *txn, PlayerKey player);
/* Makes some provisional that have idled long enough, and returns when the next has. */
int64_t ratings_run_idling(Txn *txn);

/* Visits the rated matches of a game, or of all if that is NULL, in the order in which they ended.
 */
void ratings_walk_matches(Store *store, const Game *game, int64_t after_seq, HistoryVisitor visit,
                          void *context);
/* A step of a migration: works out the points and changes of matches from before they were kept. */
void ratings_work_out_pasts(Store *store);

void ratings_audit(Audit *audit);

#endif

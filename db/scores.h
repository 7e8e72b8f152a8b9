/* Running totals of results. They are sums of the finished matches, kept so as to be read at once.
 */
#ifndef MORPION_DB_SCORES_H
#define MORPION_DB_SCORES_H

#include "db/records.h"
#include "db/store.h"

/* Adds a finished match to each of its players' scores, and to those against each opponent. */
void store_count_result(Store *store, const MatchRecord *record);
/* For one that has been corrected or annulled. */
void store_recount_result(Store *store, const MatchRecord *before, const MatchRecord *after);
/* A migration's step: scores used to keep a corrected match's own result. */
void store_count_old_corrections(Store *store);

Tally store_load_score(Store *store, PlayerKey player, const Game *game);
/* Over all games, if `game` is NULL. */
Tally store_load_rivalry(Store *store, PlayerKey player, PlayerKey other, const Game *game,
                         bool with_teams);

typedef struct {
    const char *player, *other; /* names; `other` is "" for an overall score */
    const char *game;
    Tally excess; /* of the stored total over what the matches add up to */
} ScoreMismatch;

/* Adds up all finished matches afresh, and reports each stored total that differs. */
void store_audit_scores(Store *store, void (*report)(void *context, const ScoreMismatch *),
                        void *context);

#endif

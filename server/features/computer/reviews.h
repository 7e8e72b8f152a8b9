/* Reviews of finished matches. Each is worked out once, by a background job, and stored. */
#ifndef MORPION_SERVER_FEATURES_COMPUTER_REVIEWS_H
#define MORPION_SERVER_FEATURES_COMPUTER_REVIEWS_H

#include "server/features/computer/verdicts.h"
#include "server/site/commit/txn.h"

/* As it is to be shown. It has no items if there is none, or if an earlier release has stored one
 * that only new searches can make agree with itself. One that is damaged ends early. */
Review review_load(Store *store, const MatchRecord *record);
bool review_is_under_way(Store *store, int64_t match);
/* Starts the job, unless the review is there or on its way. The match must be finished. */
void review_ask(Txn *txn, Snapshot *match, PlayerKey asker);
/* The step of WORK_REVIEW. */
bool review_again(Txn *txn, Work *work);

void reviews_audit(Audit *audit);

#endif

/* All that is cleared away, each as due work: what a request left half stored, files that nothing
 * uses, spare versions, versions that will never be tried, and what a removed player handed in. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_CLEARING_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_CLEARING_H

#include "server/features/submissions/store.h"
#include "server/site/commit/txn.h"

/* For a version that is arriving. It is dropped unless this is called again soon. */
void clearing_put_off(Txn *txn, const ProgramRecord *program);
void clearing_drop_arriving(Txn *txn, const ProgramRecord *program);

/* The steps of the kinds of work in store.h, in their order. */
bool clearing_drop_abandoned(Txn *txn, Work *work);
bool clearing_erase_file(Txn *txn, Work *work);
bool clearing_drop_spares(Txn *txn, Work *work);
bool clearing_fail_untried(Txn *txn, Work *work);
bool clearing_erase_player(Txn *txn, Work *work);

void clearing_follow_end(Txn *txn, const Event *event);
void clearing_follow_removal(Txn *txn, const Event *event);
bool clearing_is_removing(Store *store, PlayerKey player);

#endif

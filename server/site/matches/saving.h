/* The one way by which a version of a match is written. Every ending passes through here, so its
 * result and all that follows from it share a transaction. Each function takes over the new
 * snapshot, and returns it for use until the transaction finishes. */
#ifndef MORPION_SERVER_SITE_MATCHES_SAVING_H
#define MORPION_SERVER_SITE_MATCHES_SAVING_H

#include "server/site/commit/txn.h"

/* Gives the match its id, key and date. */
Snapshot *saving_new(Txn *txn, Snapshot *snapshot);
/* `timings` has one for each move that `after` adds, and is NULL if it adds none. */
Snapshot *saving_change(Txn *txn, const Snapshot *before, Snapshot *after,
                        const MoveTiming *timings);
/* For putting a timer back, which is no new version. */
Snapshot *saving_quietly(Txn *txn, const Snapshot *before, Snapshot *after);
/* For a finished match whose outcome has been corrected. */
Snapshot *saving_revision(Txn *txn, const Snapshot *before, Snapshot *after);
/* For one that has been annulled, which it can be only once. `series` may be NULL. */
Snapshot *saving_annulment(Txn *txn, const Snapshot *before, Snapshot *after, const Series *series);

#endif

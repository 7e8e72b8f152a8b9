/* What the writer does in one transaction, in order:
 *
 * 1. Play: up to 256 moves, resignations and the like.
 * 2. Other requests.
 * 3. Flags, but only those from before any request of play that still waits, anywhere.
 *    Then expiries and rounds that are due by the date.
 * 4. Stored work.
 *
 * Each part does at least one thing if it has any, and stops when its slice has no more room. So
 * nothing starves, and a move waits for a few slices at most. */
#ifndef MORPION_SERVER_SITE_COMMIT_BATCH_H
#define MORPION_SERVER_SITE_COMMIT_BATCH_H

#include "server/site/commit/write_queue.h"

enum { FLAG_GRACE_MS = 5 }; /* for a request that is between two places where it would be seen */

typedef struct {
    TaskQueue decided, postponed; /* of Write */
    Write *culprit;               /* the one that met damage, which is in neither */
    int next_part;
} Batch;

/* After damage has spoilt the transaction, the same batch is taken again in a new one. What was
 * decided is decided afresh, and the batch goes on with its next part: so it always comes to an
 * end.
 */
void batch_decide(Txn *txn, WriteQueue *queue, Batch *batch);

#endif

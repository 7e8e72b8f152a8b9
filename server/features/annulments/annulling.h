/* Annulling one match. */
#ifndef MORPION_SERVER_FEATURES_ANNULMENTS_ANNULLING_H
#define MORPION_SERVER_FEATURES_ANNULMENTS_ANNULLING_H

#include "server/site/commit/txn.h"

/* For a finished match that is not yet annulled. `note` and `series` may be NULL. Returns the new
 * version, for use until the transaction finishes. */
Snapshot *annulling_do(Txn *txn, const Snapshot *match, const char *note, const Series *series);

#endif

/* Telling the features that the database is a backup. The store has noticed it: see db/restores.h.
 */
#ifndef MORPION_SERVER_SITE_COMMIT_RESTORING_H
#define MORPION_SERVER_SITE_COMMIT_RESTORING_H

#include "server/site/commit/txn.h"

/* Whenever the database may be another than in the last batch. It tells once for each restore. */
void restoring_tell(Txn *txn);

#endif

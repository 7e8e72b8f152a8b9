/* What an entrant brings into a hosted tournament. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_ENTERING_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_ENTERING_H

#include "server/site/commit/txn.h"

/* The answer to EVENT_ENTRY_CHANGED. One who comes back has the versions that they had. One who
 * comes from an earlier tournament is given the version that played there, and their newest too if
 * no host had tried that. */
void entering_follow_entry(Txn *txn, const Event *event);

#endif

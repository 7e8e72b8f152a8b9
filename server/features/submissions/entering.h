/* What an entrant brings into a hosted tournament. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_ENTERING_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_ENTERING_H

#include "server/site/commit/txn.h"

/* The answer to EVENT_ENTRY_CHANGED. One who comes from an earlier tournament is given the version
 * that played there, and their newest too if no host had tried that. It does not ask whether this
 * tournament is hosted, since that may yet change. One who leaves and comes back needs nothing:
 * their versions stay, and so does the tournament's note that one is ready. */
void entering_follow_entry(Txn *txn, const Event *event);

#endif

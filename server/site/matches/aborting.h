/* Ending a match without a result, and leaving one that has not begun. As the functions of play.h.
 */
#ifndef MORPION_SERVER_SITE_MATCHES_ABORTING_H
#define MORPION_SERVER_SITE_MATCHES_ABORTING_H

#include "server/site/commit/txn.h"

/* With no questions asked. `by` may be 0, and `note` NULL. */
Snapshot *aborting_do(Txn *txn, Snapshot *match, AbortReason reason, PlayerKey by,
                      const char *note);

/* A player calls it off, or declines an invitation. */
Snapshot *aborting_ask(Txn *txn, Snapshot *match, PlayerKey player, const char *note);
/* A player gives up a seat. The match goes on waiting, unless nobody is left to wait. */
Snapshot *aborting_leave(Txn *txn, Snapshot *match, PlayerKey player);
/* With no questions asked: frees the player's seat in a waiting match. If that would leave nobody
 * to wait, or open to all a match that was for one friend, it is aborted instead. */
Snapshot *aborting_unseat(Txn *txn, Snapshot *match, PlayerKey player, AbortReason reason,
                          PlayerKey by);

#endif

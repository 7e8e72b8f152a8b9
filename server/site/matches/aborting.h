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
/* For a player who is going for good: aborts the match if that is allowed, else resigns it. */
void aborting_desert(Txn *txn, Snapshot *match, PlayerKey player);

#endif

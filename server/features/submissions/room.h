/* How much of the database programs may take, and whose share a file is.
 *
 * Anybody can make a hosted tournament and enter it, so a fixed share for each account would only
 * say how many accounts it takes to fill the site. Instead an account may hold a sixteenth of what
 * is still free: the shares shrink as the site fills, and the last to be refused are those who hold
 * least. A third of the room is free only to tournaments whose creator the admin has let enrol.
 *
 * A version is its payer's: whoever sent it, or the entrant if that was the admin or their own
 * teacher. So no stranger can use up an entrant's room, and a class does not share one.
 *
 * Only the versions that may still be needed can stand in the way of a new one. The others are
 * spare, and the oldest of those lose their files once an account holds a quarter of its share. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_ROOM_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_ROOM_H

#include "server/features/submissions/store.h"
#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

#define ROOM_USUAL_MEGABYTES "8192"

/* The feature's `start`: takes the value of its flag, or NULL. */
bool room_start(Site *site, const char *const values[], char error[STORE_ERROR_SIZE]);
/* In bytes, for the whole site. */
int64_t room_for_logs(void);

/* For a version that is not stored yet. False sets the problem. */
bool room_require(Txn *txn, const TournamentRecord *tournament, const ProgramRecord *program);
/* Whether the payer holds so much that a spare version should go. */
bool room_is_tight(Txn *txn, PlayerKey payer);

#endif

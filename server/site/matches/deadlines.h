/* Flags that fall and matches that expire. */
#ifndef MORPION_SERVER_SITE_MATCHES_DEADLINES_H
#define MORPION_SERVER_SITE_MATCHES_DEADLINES_H

#include "server/site/commit/txn.h"

/* As txn_match_unchecked, but a flag that fell before the request arrived ends the match first. So
 * a late move and the timer, in either order, give the same outcome. If a request from before the
 * flag is still on its way, this one is postponed, and the result is NULL. */
Snapshot *deadlines_load_and_flag(Txn *txn, const char *id);
/* The same by key. NULL if it cannot be read, which is no problem of the request at hand. */
Snapshot *deadlines_load_by_key(Txn *txn, int64_t key);

/* Each deals with some that are due, and returns when the next is. */
int64_t deadlines_run_flags(Txn *txn);
int64_t deadlines_run_expiries(Txn *txn);

#endif

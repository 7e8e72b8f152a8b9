/* Flags that fall and matches that expire. Each unfinished match stores one timer. */
#ifndef MORPION_SERVER_SITE_MATCHES_DEADLINES_H
#define MORPION_SERVER_SITE_MATCHES_DEADLINES_H

#include "server/site/commit/txn.h"

/* Sets the expiry and the timer of a version about to be saved. `before` is NULL for the first. */
void deadlines_arm(const Txn *txn, const MatchRecord *before, MatchRecord *after);

/* As txn_match_unchecked, but a flag that fell before the job arrived ends the match first. So a
 * late move and the timer, in either order, give the same outcome. */
Snapshot *deadlines_load_and_flag(Txn *txn, const char *id);

/* Deals with some of the timers that are due; the rest stay due. */
void deadlines_run_due(Txn *txn);
/* Stores what only this server has seen of a match's players and watchers, for the others' timers.
 */
void deadlines_share_presence(Txn *txn, Snapshot *match);
void deadlines_find_next(Store *store, int64_t timer_due[TIMER_KIND_COUNT]);

#endif

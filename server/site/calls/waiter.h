/* How a call waits for changes, whether as a long poll or as a stream. No thread waits with it.
 * The order is: open, read the present state, then poll or follow. */
#ifndef MORPION_SERVER_SITE_CALLS_WAITER_H
#define MORPION_SERVER_SITE_CALLS_WAITER_H

#include "server/site/calls/call.h"

/* Starts collecting the changes to the path's match, or to the caller's matches. The call
 * must have taken a place: see limits.h. Whoever waits for their own matches is online, and is also
 * looking unless the query says `hidden`. */
void waiter_open(Call *call, TopicKind topic);
/* No step of the waiter's is called afterwards. Freeing the call does this too. */
void waiter_close(Call *call);

/* The next collected change, held for the caller; or NULL. It may be older than what was read. */
Snapshot *waiter_take(Call *call);
/* Has `on_news` called again once other waiters have had their turn. */
void waiter_yield(Call *call);

/* Calls `on_news` now, and whenever there are changes to take, until it answers. Otherwise
 * `give_up` must answer: after the query's `timeout_s`, a hang-up, or the server's stop. If the
 * call's token ends first, neither is called, and the answer is that token's refusal. */
void waiter_poll(Call *call, Step on_news, Step give_up);

/* For a stream: calls `on_news` whenever there are changes to take, and `on_tick` at intervals.
 * `on_loss` must end it: changes were lost. */
void waiter_follow(Call *call, Step on_news, Step on_tick, int64_t tick_ms, Step on_loss);

#endif

/* Keeping in step with the other servers on a shared store. They never talk to each other: all goes
 * through the store's journal, which the writer reads at the start of each transaction. So this
 * server's caches are always the store as of some entry, and its watchers hear of every change. */
#ifndef MORPION_SERVER_SITE_COMMIT_PEERS_H
#define MORPION_SERVER_SITE_COMMIT_PEERS_H

#include "server/site/commit/txn.h"

typedef struct Peers Peers;

/* `nudge` is called, on another thread, when there are entries to read. */
Peers *peers_start(const char *database, void (*nudge)(void *context), void *context);
void peers_stop(Peers *peers); /* takes NULL */

/* The rest is for the writer's thread, in this order within a transaction. */

/* Stages what the others have changed, and sets the time and the timers. Returns by how much the
 * play clock was put forward. */
int64_t peers_catch_up(Peers *peers, Txn *txn);
/* Only in a transaction that may write. Now and then it does this server's chores for the site. */
void peers_record(Peers *peers, Txn *txn);
void peers_note_commit(Peers *peers);

/* How long until the next chores. */
int64_t peers_idle_ms(const Peers *peers);

#endif

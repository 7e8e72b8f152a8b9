/* Keeps this server's caches at the store as of some entry of its journal, and tells its watchers
 * of every change. It has a thread and a connection that takes no lock, so a read never waits for a
 * writer. The writer catches up through it too, at the start of each transaction. */
#ifndef MORPION_SERVER_SITE_COMMIT_FOLLOWER_H
#define MORPION_SERVER_SITE_COMMIT_FOLLOWER_H

#include "db/journal.h"
#include "server/site/commit/write_queue.h"

typedef struct Follower Follower;

/* It tells the queue of the others' timers. NULL says why in `error`. */
Follower *follower_start(Site *site, const char *database, uint32_t server, WriteQueue *queue,
                         char error[STORE_ERROR_SIZE]);
void follower_stop(Follower *follower);

typedef struct CatchUp CatchUp;
struct CatchUp {
    Task link;
    /* On the follower's thread, once the caches show all that was committed before the request. */
    void (*done)(CatchUp *catch_up);
    Problem *problem; /* set if the store failed */
};

void follower_catch_up(Follower *follower, CatchUp *catch_up);

/* The rest is for the writer. */

/* Catches up within the store's open transaction. Returns the awake time of the head's. */
int64_t follower_read(Follower *follower, Store *store, JournalHead *head);
/* From before the writer's own commit until that is published, so that nothing overtakes it.
 * Returns whether commits have gone unheard since the last time. */
bool follower_hold(Follower *follower);
/* `number` is that of the writer's own entry, or 0 if its commit has added none. */
void follower_release(Follower *follower, int64_t number);

#endif

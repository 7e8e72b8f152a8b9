/* A few threads for slow work, behind a bounded queue in which owners take turns. */
#ifndef MORPION_SERVER_BASE_POOL_H
#define MORPION_SERVER_BASE_POOL_H

#include <stdbool.h>
#include <stdint.h>

#include "server/base/task.h"

typedef struct Pool Pool;

typedef struct PoolJob PoolJob;
struct PoolJob {
    Task link;
    void (*work)(PoolJob *job, void *worker);
};

typedef struct {
    const char *name; /* of the threads; at most 15 bytes */
    int thread_count;
    void *const *workers; /* what each thread's jobs get as `worker`; may be NULL */
    size_t max_queued;    /* see fair_queue_has_room */
    int niceness;         /* above 0, the threads give way to those that serve requests */
} PoolConfig;

Pool *pool_start(const PoolConfig *config);
/* Any thread. False if the queue is full, or the pool has been stopped. */
bool pool_submit(Pool *pool, PoolJob *job, uint64_t owner);
size_t pool_queued(Pool *pool);
size_t pool_waiting_owners(Pool *pool);
/* No job begins until the release. Says whether those under way have ended, and may be repeated. */
bool pool_hold(Pool *pool);
void pool_release(Pool *pool);
/* Lets the queued jobs run, and takes no more. Both take NULL. */
void pool_stop(Pool *pool);
void pool_free(Pool *pool);

/* For a pool of slow work: half of the cores, which leaves the others to the matches. */
int pool_background_threads(void);

#endif

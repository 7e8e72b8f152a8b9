/* Background jobs: stored work that is too slow for the writer. A job leases its work, runs on a
 * pool once that is committed, and goes back through the writer, which removes the work together
 * with writing the result. If the job or its server is lost, the lease runs out, and the work's
 * step makes a new job. So a result may come twice or late, and `write` must allow for that. */
#ifndef MORPION_SERVER_SITE_COMMIT_JOBS_H
#define MORPION_SERVER_SITE_COMMIT_JOBS_H

#include <uthash.h>

#include "server/site/commit/write_queue.h"

typedef struct Job Job;

typedef struct {
    int work;
    WriteLane lane;
    /* On the pool's thread. False drops the job, as when the site is halting. */
    bool (*run)(Job *job, void *worker);
    void (*write)(Job *job, Txn *txn);
    void (*free)(Job *job);
    /* In place of `run` and a pool, for a job that only waits. jobs_end must follow. */
    void (*begin)(Job *job);
} JobKind;

/* The first member of a feature's own structure. */
struct Job {
    const JobKind *kind;
    int64_t subject, stage;
    Pool *pool;
    uint64_t owner;                 /* whom it counts against in the queues */
    int64_t lease_ms, max_lease_ms; /* each further lease is twice as long */

    Site *site; /* set with the first lease */

    /* The rest is private. */
    int64_t key[3];
    UT_hash_handle hh;
    AfterCommit after_commit;
    PoolJob pool_job;
    Write write;
    Problem problem;
};

/* Both take over the job, and drop it if this server has its twin in hand. */

/* Stores new work for it. */
void jobs_start(Txn *txn, Job *job);
/* For a step, which then returns true. */
void jobs_lease(Txn *txn, Job *job, Work *work);

/* On any thread, for a job that has a `begin`. Without a result it is dropped. */
void jobs_end(Job *job, bool has_result);

#endif

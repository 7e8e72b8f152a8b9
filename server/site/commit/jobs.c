#include "server/site/commit/jobs.h"

#include <sys/param.h>

#include "server/site/commit/due.h"
#include "server/site/commit/writer.h"

enum { MOST_DOUBLINGS = 16, SHORTEST_LEASE_MS = 20 };

/* Of each site's jobs in hand. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool take_in_hand(Job *job) {
    Job *twin;
    pthread_mutex_lock(&lock);
    HASH_FIND(hh, job->site->jobs, job->key, sizeof job->key, twin);
    if (!twin)
        HASH_ADD(hh, job->site->jobs, key, sizeof job->key, job);
    pthread_mutex_unlock(&lock);
    return !twin;
}

static void drop(Job *job) {
    pthread_mutex_lock(&lock);
    HASH_DEL(job->site->jobs, job);
    pthread_mutex_unlock(&lock);
    job->kind->free(job);
}

static void write_result(Write *write, Txn *txn) {
    Job *job = CONTAINER_OF(write, Job, write);
    job->kind->write(job, txn);
    if (!txn->postponed)
        store_remove_work(txn->store, &(Work){job->kind->work, job->subject, .stage = job->stage});
}

static void end_write(Write *write) {
    drop(CONTAINER_OF(write, Job, write));
}

void jobs_end(Job *job, bool has_result) {
    if (!has_result) {
        drop(job);
        return;
    }
    job->write = (Write){write_result,    end_write,  &job->problem,
                         job->kind->lane, job->owner, play_clock_awake_ms(job->site->clock),
                         .is_own = true};
    writer_submit(job->site->writer, &job->write);
}

static void run(PoolJob *pool_job, void *worker) {
    Job *job = CONTAINER_OF(pool_job, Job, pool_job);
    jobs_end(job, !job->site->halting && job->kind->run(job, worker));
}

/* Only after the commit, since the job may read what this very transaction has written. */
static void hand_to_pool(AfterCommit *after, bool committed) {
    Job *job = CONTAINER_OF(after, Job, after_commit);
    if (committed && job->kind->begin)
        job->kind->begin(job);
    else if (!committed || !pool_submit(job->pool, &job->pool_job, job->owner))
        drop(job);
}

void jobs_lease(Txn *txn, Job *job, Work *work) {
    int64_t lease_ms = MIN(job->lease_ms << MIN(work->leases, MOST_DOUBLINGS), job->max_lease_ms);
    *work = (Work){job->kind->work, job->subject, .stage = job->stage, .leases = work->leases + 1,
                   .due_ms = txn->now_ms + MAX(lease_ms, SHORTEST_LEASE_MS)};
    job->site = txn->site;
    memcpy(job->key, (int64_t[]){work->kind, work->subject, work->stage}, sizeof job->key);
    job->after_commit.run = hand_to_pool;
    job->pool_job.work = run;
    if (take_in_hand(job))
        txn_after_commit(txn, &job->after_commit);
    else
        job->kind->free(job);
}

void jobs_start(Txn *txn, Job *job) {
    Work work = {0};
    jobs_lease(txn, job, &work);
    due_save_work(txn, &work);
}

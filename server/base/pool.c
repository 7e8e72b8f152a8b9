#include "server/base/pool.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/memory.h"
#include "server/base/fair_queue.h"
#include "server/base/thread.h"

typedef struct {
    Pool *pool;
    void *worker;
    pthread_t thread;
} Member;

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    PoolConfig config; /* its name and workers were only lent for the start */
    FairQueue queue;
    bool stopping, held;
    int working_count;
    Member members[];
};

static Task *take(Pool *pool, bool has_worked) {
    pthread_mutex_lock(&pool->lock);
    pool->working_count -= has_worked;
    while ((!pool->queue.count || pool->held) && !pool->stopping)
        pthread_cond_wait(&pool->changed, &pool->lock);
    Task *task = fair_queue_pop(&pool->queue);
    pool->working_count += task != NULL;
    pthread_mutex_unlock(&pool->lock);
    return task;
}

static void *serve(void *argument) {
    Member *member = argument;
    int niceness = member->pool->config.niceness;
    /* On Linux, niceness belongs to the thread. */
    if (niceness)
        setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + niceness);
    for (Task *task = NULL; (task = take(member->pool, task != NULL));) {
        PoolJob *job = CONTAINER_OF(task, PoolJob, link);
        job->work(job, member->worker);
    }
    return NULL;
}

Pool *pool_start(const PoolConfig *config) {
    Pool *pool = memory_new(sizeof *pool + (size_t)config->thread_count * sizeof(Member));
    *pool = (Pool){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, *config};
    for (int i = 0; i < pool->config.thread_count; i++) {
        Member *member = &pool->members[i];
        *member = (Member){pool, config->workers ? config->workers[i] : NULL};
        thread_start(&member->thread, config->name, serve, member);
    }
    return pool;
}

bool pool_submit(Pool *pool, PoolJob *job, uint64_t owner) {
    pthread_mutex_lock(&pool->lock);
    bool accepted =
        fair_queue_has_room(&pool->queue, owner, pool->config.max_queued) && !pool->stopping;
    if (accepted)
        fair_queue_push(&pool->queue, &job->link, owner);
    pthread_mutex_unlock(&pool->lock);
    if (accepted)
        pthread_cond_signal(&pool->changed);
    return accepted;
}

size_t pool_queued(Pool *pool) {
    pthread_mutex_lock(&pool->lock);
    size_t count = pool->queue.count;
    pthread_mutex_unlock(&pool->lock);
    return count;
}

size_t pool_waiting_owners(Pool *pool) {
    pthread_mutex_lock(&pool->lock);
    size_t count = fair_queue_owner_count(&pool->queue);
    pthread_mutex_unlock(&pool->lock);
    return count;
}

bool pool_hold(Pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->held = true;
    bool is_idle = !pool->working_count;
    pthread_mutex_unlock(&pool->lock);
    return is_idle;
}

void pool_release(Pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->held = false;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
}

void pool_stop(Pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->config.thread_count; i++)
        pthread_join(pool->members[i].thread, NULL);
}

void pool_free(Pool *pool) {
    if (!pool)
        return;
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int pool_background_threads(void) {
    long half = sysconf(_SC_NPROCESSORS_ONLN) / 2;
    return half < 1 ? 1 : (int)half;
}

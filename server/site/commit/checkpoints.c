#include "server/site/commit/checkpoints.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "db/log.h"
#include "server/base/log.h"

enum {
    LONG_LOG_PAGES = 3000,
    /* For the readers of play. Others, such as a backup, read for longer than moves can wait. */
    PATIENCE_MS = 5,
    RETRY_PAGES = 1000,
    /* Of emptying. A log that has to grow again makes commits slower, so it is done seldom. */
    GATHERING_MS = 250,
    REST_MS = 20000,
    RETRY_MS = 1000,
};

typedef enum { GROWING, COPYING, COPYING_THE_REST } Stage;

struct Checkpoints {
    Site *site;
    Store *writer, *copier, *guard;
    Pool *pool;
    PoolJob job;
    atomic_bool is_copying;
    Stage stage;
    int pages, next_pages;            /* the log's length, and that at which to begin */
    bool is_emptying;                 /* in the stages that are under way */
    int64_t empty_ms, rests_until_ms; /* on the steady clock; the first is INT64_MAX for never */
};

static void copy(PoolJob *job, void *worker) {
    (void)worker;
    Checkpoints *checkpoints = CONTAINER_OF(job, Checkpoints, job);
    store_copy_log(checkpoints->copier, checkpoints->guard);
    checkpoints->is_copying = false;
}

static void begin_copying(Checkpoints *checkpoints, Stage stage) {
    checkpoints->stage = stage;
    checkpoints->is_copying = true;
    pool_submit(checkpoints->pool, &checkpoints->job, 0);
}

static void note_erasure(Checkpoints *checkpoints) {
    if (store_take_erasure(checkpoints->writer) && checkpoints->empty_ms == INT64_MAX)
        checkpoints->empty_ms = MAX(now_steady_ms() + GATHERING_MS, checkpoints->rests_until_ms);
}

static void begin_if_due(Checkpoints *checkpoints) {
    if (checkpoints->pages < LONG_LOG_PAGES)
        checkpoints->next_pages = LONG_LOG_PAGES;
    /* A background job may read for seconds. It is waited for first, so that no list waits too. */
    checkpoints->is_emptying =
        now_steady_ms() >= checkpoints->empty_ms && pool_hold(checkpoints->site->job_readers);
    if (checkpoints->is_emptying || checkpoints->pages >= checkpoints->next_pages)
        begin_copying(checkpoints, COPYING);
}

static void empty(Checkpoints *checkpoints) {
    if (store_empty_log(checkpoints->writer, PATIENCE_MS)) {
        checkpoints->pages = 0;
        checkpoints->empty_ms = INT64_MAX;
        checkpoints->rests_until_ms = now_steady_ms() + REST_MS;
    } else {
        checkpoints->empty_ms = now_steady_ms() + RETRY_MS;
    }
}

static void finish(Checkpoints *checkpoints) {
    checkpoints->stage = GROWING;
    checkpoints->next_pages = checkpoints->pages + RETRY_PAGES;
    if (checkpoints->is_emptying) {
        empty(checkpoints);
        pool_release(checkpoints->site->job_readers);
    } else {
        store_restart_log(checkpoints->writer, PATIENCE_MS);
    }
    pool_release(checkpoints->site->readers);
}

bool checkpoints_tend(Checkpoints *checkpoints) {
    note_erasure(checkpoints);
    if (checkpoints->is_copying)
        return true;
    if (checkpoints->stage == GROWING)
        begin_if_due(checkpoints);
    else if (checkpoints->stage == COPYING_THE_REST)
        finish(checkpoints);
    else if (pool_hold(checkpoints->site->readers))
        begin_copying(checkpoints, COPYING_THE_REST);
    return checkpoints->stage != GROWING;
}

/* Before any request. The last run may have crashed just after an erasure. */
static void clear_the_past(Checkpoints *checkpoints) {
    Store *store = checkpoints->writer;
    if (store_has_leftovers(store) && !store_rewrite_file(store))
        log_line("the database could not be rewritten, so text that was erased may stay in its "
                 "unused bytes until a later start: %s",
                 store_error(store));
    checkpoints->empty_ms = store_empty_log(store, PATIENCE_MS) ? INT64_MAX : 0;
}

Checkpoints *checkpoints_open(Site *site, Store *writer, const char *path,
                              char error[STORE_ERROR_SIZE]) {
    Store *copier = store_open(path, STORE_READER, error);
    Store *guard = copier ? store_open(path, STORE_READER, error) : NULL;
    if (!guard) {
        store_close(copier);
        return NULL;
    }
    Checkpoints *checkpoints = memory_new(sizeof *checkpoints);
    *checkpoints = (Checkpoints){site,
                                 writer,
                                 copier,
                                 guard,
                                 pool_start(&(PoolConfig){"checkpointer", 1, NULL, 1}),
                                 .job.work = copy};
    clear_the_past(checkpoints);
    store_watch_log(writer, &checkpoints->pages);
    return checkpoints;
}

void checkpoints_close(Checkpoints *checkpoints) {
    store_watch_log(checkpoints->writer, NULL); /* the store commits once more as it closes */
    pool_stop(checkpoints->pool);
    pool_free(checkpoints->pool);
    store_close(checkpoints->copier);
    store_close(checkpoints->guard);
    free(checkpoints);
}

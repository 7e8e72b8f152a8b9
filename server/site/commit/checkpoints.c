#include "server/site/commit/checkpoints.h"

#include <stdlib.h>

#include "common/memory.h"
#include "db/log.h"

enum {
    LONG_LOG_PAGES = 3000,
    /* For the readers of play. Others, such as a backup, read for longer than moves can wait. */
    PATIENCE_MS = 5,
    RETRY_PAGES = 1000,
};

typedef enum { GROWING, COPYING, COPYING_THE_REST } Stage;

struct Checkpoints {
    Site *site;
    Store *writer, *copier, *guard;
    Pool *pool;
    PoolJob job;
    atomic_bool is_copying;
    Stage stage;
    int pages, next_pages; /* the log's length, and that at which to begin */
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

bool checkpoints_tend(Checkpoints *checkpoints) {
    if (checkpoints->is_copying)
        return true;
    if (checkpoints->pages < LONG_LOG_PAGES)
        checkpoints->next_pages = LONG_LOG_PAGES;
    if (checkpoints->stage == GROWING) {
        if (checkpoints->pages >= checkpoints->next_pages)
            begin_copying(checkpoints, COPYING);
    } else if (checkpoints->stage != COPYING_THE_REST) {
        if (pool_hold(checkpoints->site->readers))
            begin_copying(checkpoints, COPYING_THE_REST);
    } else {
        checkpoints->stage = GROWING;
        checkpoints->next_pages = checkpoints->pages + RETRY_PAGES;
        store_restart_log(checkpoints->writer, PATIENCE_MS);
        pool_release(checkpoints->site->readers);
    }
    return checkpoints->stage != GROWING;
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

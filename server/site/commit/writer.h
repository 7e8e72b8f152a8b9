/* The one thread that changes the database. Jobs that arrive together share a transaction, and
 * so one wait for the disk. It also ends matches whose time is up. */
#ifndef MORPION_SERVER_SITE_COMMIT_WRITER_H
#define MORPION_SERVER_SITE_COMMIT_WRITER_H

#include "server/site/commit/txn.h"

typedef struct Writer Writer;

typedef struct WriteJob WriteJob;
struct WriteJob {
    Task link;
    /* Both run on the writer's thread. `done` comes after the commit, even for a refusal, which
     * may rest on another job's change. If the commit failed, `problem` says so. A job without
     * `decide` only waits for this server to have caught up with the others. */
    void (*decide)(WriteJob *job, Txn *txn);
    void (*done)(WriteJob *job);
    Problem *problem;
    int64_t arrived_ms; /* on the play clock */
    bool may_be_stored; /* for `done`: it was not refused, and its commit did not surely fail */
};

/* Also sets the site's clock. NULL says why in `error`. */
Writer *writer_open(Site *site, const char *database, char error[STORE_ERROR_SIZE]);
void writer_start(Writer *writer);
/* Lets the queued jobs finish. Takes NULL. */
void writer_close(Writer *writer);

/* The rest is for any thread. */

/* False if the queue is full. */
bool writer_submit(Writer *writer, WriteJob *job);
/* Whether the last write succeeded, and was less than a second ago. */
bool writer_is_proven(Writer *writer);

#endif

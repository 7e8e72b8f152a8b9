/* The one thread that changes the database. It works in batches, each of one transaction and so of
 * one wait for the disk: see batch.h. Between them it sleeps until a request comes or something is
 * due. */
#ifndef MORPION_SERVER_SITE_COMMIT_WRITER_H
#define MORPION_SERVER_SITE_COMMIT_WRITER_H

#include "server/site/commit/write_queue.h"

typedef struct Writer Writer;

/* Takes over the store, and borrows its location. NULL says why in `error`. */
Writer *writer_open(Site *site, Store *store, const char *database, char error[STORE_ERROR_SIZE]);
void writer_start(Writer *writer);
/* Lets the queued writes finish; work that is due stays stored. Takes NULL. */
void writer_close(Writer *writer);

/* The rest is for any thread. */

/* False if its lane is full. */
bool writer_submit(Writer *writer, Write *write);
/* Whether the last write succeeded, and was less than a second ago. */
bool writer_is_proven(const Writer *writer);
bool writer_is_failing(const Writer *writer);

#endif

/* SQLite's write-ahead log, for a server that would rather look after it itself than have a commit
 * do so. All but store_note_erasure are called between transactions.
 *
 * Erased text lingers in three places. The file has it until the log is copied there; from then on
 * `secure_delete` and sqlite_wiping.h leave nothing. The log has it in older versions of its pages,
 * even after starting over, until it is emptied. And a file that was written without those two may
 * have it in any unused byte, until it is rewritten. */
#ifndef MORPION_DB_LOG_H
#define MORPION_DB_LOG_H

#include "db/store.h"

/* From now on, each commit of this writer only puts the log's length in `pages`. NULL ends that. */
void store_watch_log(Store *store, int *pages);
/* Copies into the file what no reader still needs from the log. It waits for nobody, and nobody
 * waits for it. It needs two readers, of which the second keeps the first from losing commits. */
void store_copy_log(Store *copier, Store *guard);
/* For the writer: copies the rest, and has the log start over. It gives up if readers are still in
 * the way after `patience_ms`. */
void store_restart_log(Store *store, int patience_ms);
/* The same, but the log is cut to nothing. False if it gave up. */
bool store_empty_log(Store *store, int patience_ms);

/* For the writer, when it overwrites or deletes what somebody wrote. PostgreSQL ignores it. */
void store_note_erasure(Store *store);
/* Whether that was called since this last was. */
bool store_take_erasure(Store *store);

/* Whether the file is an earlier release's or a backup, and has not been rewritten since. */
bool store_has_leftovers(Store *store);
/* It needs free space of twice the file's size, and takes as long as copying it. After a failure
 * the file is as it was, and store_error says why. */
bool store_rewrite_file(Store *store);

#endif

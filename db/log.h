/* SQLite's write-ahead log, for a server that would rather look after it itself than have a commit
 * do so. Each function is called between transactions. */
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

#endif

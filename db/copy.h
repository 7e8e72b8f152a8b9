/* Moving a whole site from one store to another, of either kind. */
#ifndef MORPION_DB_COPY_H
#define MORPION_DB_COPY_H

#include "db/store.h"
#include "db/table.h"

typedef void (*CopyProgress)(const char *table, int64_t copied, int64_t total);

/* Copies one moment of `from` into `to`, a writer's store that must hold nothing, in a single
 * transaction. Returns NULL, or the store that failed; then `to` is as it was. `progress` may be
 * NULL. */
Store *store_copy(Store *from, Store *to, CopyProgress progress);

/* Inside a transaction of each store: copies those rows of a table for which some SQL holds. */
void store_copy_some(Store *from, Store *to, const Table *table, const char *condition,
                     SqlArguments arguments);

#endif

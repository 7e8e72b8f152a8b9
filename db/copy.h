/* Moving a whole site from one store to another, of either kind. */
#ifndef MORPION_DB_COPY_H
#define MORPION_DB_COPY_H

#include "db/store.h"

typedef void (*CopyProgress)(const char *table, int64_t copied, int64_t total);

/* Copies one moment of `from` into `to`, a writer's store that must hold nothing, in a single
 * transaction. Returns NULL, or the store that failed; then `to` is as it was. */
Store *store_copy(Store *from, Store *to, CopyProgress progress);

#endif

/* Copying a database to a SQLite file while it is being served. */
#ifndef MORPION_DB_BACKUP_H
#define MORPION_DB_BACKUP_H

#include "db/store.h"

/* What a backup's name gains until the file is whole. */
#define BACKUP_DRAFT_SUFFIX ".partial-"

/* Writes one moment of the store to a new file. The file appears whole and durable, or not at all,
 * and never replaces another. False leaves the cause in store_error. */
bool store_backup(Store *store, const char *path, bool only_if_sound);

/* For a writer whose store is STORE_UNLINKED: moves its log into its open file, and returns a
 * descriptor of that; or -1. */
int store_gather(Store *store);

#endif

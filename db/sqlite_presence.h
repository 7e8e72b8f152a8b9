/* Whether the files that a writer has open are still the ones at their path. SQLite goes on writing
 * to a file that has been removed, and all of that is lost when it closes. */
#ifndef MORPION_DB_SQLITE_PRESENCE_H
#define MORPION_DB_SQLITE_PRESENCE_H

#include <limits.h>
#include <sys/stat.h>

#include "db/driver.h"
#include "db/store.h"

enum { SQLITE_HEADER_LOG_OFFSET = 18 };

typedef struct {
    char path[PATH_MAX], log_path[PATH_MAX + sizeof "-wal"];
    struct stat file, log;
    int descriptor; /* of the file */
} SqlitePresence;

/* Once the log exists. The caller frees the result. */
SqlitePresence *sqlite_presence_new(Store *store, const char *real_path, int descriptor);
/* Fails the store if either is lost. */
void sqlite_presence_check(const SqlitePresence *presence, Store *store);

#endif

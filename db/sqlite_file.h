/* Opening a SQLite file: making sure that it is ours, and bringing it to the present format. */
#ifndef MORPION_DB_SQLITE_FILE_H
#define MORPION_DB_SQLITE_FILE_H

#include <sqlite3.h>

#include "db/sqlite_presence.h"

enum { SQLITE_BUSY_TIMEOUT_MS = 2000 };

typedef struct {
    sqlite3 *handle;
    int lock;                 /* the writer's descriptor of the file, or -1 */
    SqlitePresence *presence; /* the writer's */
    bool has_erased;          /* see log.h */
} SqliteFile;

/* The store must be closed, even after a failure. */
void sqlite_file_open(Store *store, const char *path);
void sqlite_file_close(Store *store);

static inline SqliteFile *sqlite_file_of(const Store *store) {
    return store->connection;
}

static inline sqlite3 *sqlite_handle(const Store *store) {
    return sqlite_file_of(store)->handle;
}

/* Fails the store with the connection's last error. */
void sqlite_fail(Store *store, sqlite3 *handle);

#endif

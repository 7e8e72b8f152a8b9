#include "db/log.h"

#include "db/sqlite_file.h"

static int note_length(void *length, sqlite3 *handle, const char *name, int pages) {
    (void)handle, (void)name;
    *(int *)length = pages;
    return SQLITE_OK;
}

void store_watch_log(Store *store, int *pages) {
    sqlite3_wal_hook(sqlite_handle(store), note_length, pages);
}

void store_copy_log(Store *store) {
    sqlite3_wal_checkpoint(sqlite_handle(store), NULL);
}

void store_restart_log(Store *store, int patience_ms) {
    sqlite3 *handle = sqlite_handle(store);
    sqlite3_busy_timeout(handle, patience_ms);
    sqlite3_wal_checkpoint_v2(handle, NULL, SQLITE_CHECKPOINT_RESTART, NULL, NULL);
    sqlite3_busy_timeout(handle, SQLITE_BUSY_TIMEOUT_MS);
}

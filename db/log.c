#include "db/log.h"

#include "db/sqlite_file.h"

static int note_length(void *length, sqlite3 *handle, const char *name, int pages) {
    (void)handle, (void)name;
    *(int *)length = pages;
    return SQLITE_OK;
}

void store_watch_log(Store *store, int *pages) {
    sqlite3_wal_hook(sqlite_handle(store), pages ? note_length : NULL, pages);
}

/* Before 3.51.3, SQLite loses commits if the log starts over just after a checkpoint has read its
 * header: the checkpoint marks the new log as copied ("The WAL-Reset Bug" in SQLite's wal.html).
 * An open read rules that out. If part of the log is still to be copied, the read uses the log,
 * which then cannot start over. If none is, the read uses the file alone, and then no checkpoint
 * may copy or mark anything. */
void store_copy_log(Store *copier, Store *guard) {
    store_begin(guard);
    store_load_play_clock(guard); /* a transaction takes its lock with its first read */
    if (!store_failed(guard))
        sqlite3_wal_checkpoint(sqlite_handle(copier), NULL);
    store_end(guard);
}

void store_restart_log(Store *store, int patience_ms) {
    sqlite3 *handle = sqlite_handle(store);
    sqlite3_busy_timeout(handle, patience_ms);
    sqlite3_wal_checkpoint_v2(handle, NULL, SQLITE_CHECKPOINT_RESTART, NULL, NULL);
    sqlite3_busy_timeout(handle, SQLITE_BUSY_TIMEOUT_MS);
}

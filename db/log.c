#include "db/log.h"

#include "db/sql.h"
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

static bool end_log(Store *store, int mode, int patience_ms) {
    sqlite3 *handle = sqlite_handle(store);
    sqlite3_busy_timeout(handle, patience_ms);
    int status = sqlite3_wal_checkpoint_v2(handle, NULL, mode, NULL, NULL);
    sqlite3_busy_timeout(handle, SQLITE_BUSY_TIMEOUT_MS);
    return status == SQLITE_OK;
}

void store_restart_log(Store *store, int patience_ms) {
    end_log(store, SQLITE_CHECKPOINT_RESTART, patience_ms);
}

bool store_empty_log(Store *store, int patience_ms) {
    if (!end_log(store, SQLITE_CHECKPOINT_TRUNCATE, patience_ms))
        return false;
    /* The pages in memory were not wiped, and would bring their stale bytes into the new log. */
    sqlite3_db_release_memory(sqlite_handle(store));
    return true;
}

void store_note_erasure(Store *store) {
    if (!store_is_shared(store))
        sqlite_file_of(store)->has_erased = true;
}

bool store_take_erasure(Store *store) {
    bool has_erased = sqlite_file_of(store)->has_erased;
    sqlite_file_of(store)->has_erased = false;
    return has_erased;
}

bool store_has_leftovers(Store *store) {
    return sql_scalar(store, "SELECT has_leftovers FROM site", NO_ARGS, 0);
}

bool store_rewrite_file(Store *store) {
    sql_script(store, "VACUUM; UPDATE site SET has_leftovers = 0");
    return !store_failed(store);
}

#include "db/backup.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/now.h"
#include "db/copy.h"
#include "db/files.h"
#include "db/sqlite_file.h"

/* Pages are copied unread, so only this tells a good backup from a worthless one. */
static void check_copy(Store *store, const char *draft) {
    char damage[STORE_ERROR_SIZE];
    if (!files_is_sound(draft, damage))
        store_fail(store, "the database is damaged (%s)", damage);
}

/* In one step, and so from one read transaction: in several, each write would restart it. */
static void copy_pages(Store *store, const char *draft) {
    sqlite3 *copy = NULL;
    sqlite3_backup *backup = NULL;
    /* The draft is thrown away after any failure, so it needs no journal. */
    if (sqlite3_open_v2(draft, &copy, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK ||
        sqlite3_exec(copy, "PRAGMA journal_mode = OFF", NULL, NULL, NULL) != SQLITE_OK ||
        !(backup = sqlite3_backup_init(copy, "main", sqlite_handle(store), "main"))) {
        sqlite_fail(store, copy);
    } else {
        int status = sqlite3_backup_step(backup, -1);
        if (sqlite3_backup_finish(backup) != SQLITE_OK || status != SQLITE_DONE)
            store_fail(store, "%s", sqlite3_errstr(status));
    }
    sqlite3_close(copy);
}

/* The copy has the source's flag for a write-ahead log, with which SQLite reads a file only if it
 * can make others beside it. A server sets the flag again. */
static bool clear_log_flag(int descriptor) {
    static const char WITHOUT_LOG[] = {1, 1};
    return pwrite(descriptor, WITHOUT_LOG, sizeof WITHOUT_LOG, SQLITE_HEADER_LOG_OFFSET) ==
           sizeof WITHOUT_LOG;
}

/* Sync cursors from before this date outlast a restore: see restores.h. If it cannot be stored, a
 * few more clients start afresh. */
static void note_date(const char *draft, int64_t began_at) {
    char script[128];
    snprintf(script, sizeof script,
             "PRAGMA journal_mode = OFF; UPDATE site SET written_at = %" PRId64
             ", backed_up_at = %" PRId64,
             began_at, began_at);
    sqlite3 *copy = NULL;
    if (sqlite3_open_v2(draft, &copy, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK)
        sqlite3_exec(copy, script, NULL, NULL, NULL);
    sqlite3_close(copy);
}

static void copy_rows(Store *store, const char *draft) {
    char error[STORE_ERROR_SIZE];
    Store *copy = store_open(draft, STORE_WRITER, error);
    if (!copy)
        store_fail(store, "%s", error);
    else if (store_copy(store, copy, NULL) == copy)
        store_fail(store, "%s", store_error(copy));
    /* Closing would empty its log too, but could not tell of a failure. */
    else if (!store->failed && store_gather(copy) < 0)
        sqlite_fail(store, sqlite_handle(copy));
    store_close(copy);
}

bool store_backup(Store *store, const char *path, bool only_if_sound) {
    store->failed = false;
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s%s" BACKUP_DRAFT_SUFFIX "XXXXXX", *path == '/' ? "" : "./",
             path);
    int descriptor = -1;
    if (strstr(path, "://"))
        store_fail(store, "a backup is a file; morpion copy fills another database");
    else if (access(path, F_OK) == 0)
        store_fail(store, "that file exists, and a backup never replaces one");
    else if ((descriptor = mkostemp(draft, O_CLOEXEC)) < 0)
        store_fail(store, "%s", strerror(errno));
    if (descriptor < 0)
        return false;
    int64_t began_at = now_wall_ms();
    (store_is_shared(store) ? copy_rows : copy_pages)(store, draft);
    if (!store->failed && !clear_log_flag(descriptor))
        store_fail(store, "%s", strerror(errno));
    if (!store->failed)
        note_date(draft, began_at);
    if (!store->failed && only_if_sound)
        check_copy(store, draft);
    if (!store->failed &&
        (fsync(descriptor) != 0 || !files_give_name(draft, path) || !files_sync_folder_of(path)))
        store_fail(store, "%s", strerror(errno));
    close(descriptor);
    unlink(draft);
    return !store->failed;
}

int store_gather(Store *store) {
    int status =
        sqlite3_wal_checkpoint_v2(sqlite_handle(store), NULL, SQLITE_CHECKPOINT_FULL, NULL, NULL);
    return status == SQLITE_OK ? sqlite_file_of(store)->lock : -1;
}

#include "db/sqlite_presence.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/memory.h"

SqlitePresence *sqlite_presence_new(Store *store, const char *real_path, int descriptor) {
    SqlitePresence *presence = memory_new(sizeof *presence);
    snprintf(presence->path, sizeof presence->path, "%s", real_path);
    snprintf(presence->log_path, sizeof presence->log_path, "%s-wal", real_path);
    presence->descriptor = descriptor;
    if (fstat(descriptor, &presence->file) != 0 || stat(presence->log_path, &presence->log) != 0)
        store_fail(store, "%s", strerror(errno));
    return presence;
}

/* Other failures say nothing of the file, which may well be there. */
static bool is_lost(const char *path, const struct stat *opened) {
    struct stat found;
    if (stat(path, &found) != 0)
        return errno == ENOENT || errno == ENOTDIR;
    return found.st_dev != opened->st_dev || found.st_ino != opened->st_ino;
}

/* Copying onto the file keeps its identity. But a backup lacks the header's flag for a log. */
static bool is_overwritten(const SqlitePresence *presence) {
    unsigned char flag = 0;
    return pread(presence->descriptor, &flag, 1, SQLITE_HEADER_LOG_OFFSET) >= 0 && flag != 2;
}

void sqlite_presence_check(const SqlitePresence *presence, Store *store) {
    bool file_is_lost = is_lost(presence->path, &presence->file);
    store->loss = STORE_IN_PLACE;
    if (is_overwritten(presence)) {
        store->loss = STORE_OVERWRITTEN;
        store_fail(store, "%.400s has been overwritten", presence->path);
    } else if (file_is_lost || is_lost(presence->log_path, &presence->log)) {
        store->loss = STORE_UNLINKED;
        store_fail(store, "%.400s has been removed or replaced",
                   file_is_lost ? presence->path : presence->log_path);
    }
}

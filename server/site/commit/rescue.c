#include "server/site/commit/rescue.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/now.h"
#include "db/backup.h"
#include "server/base/log.h"

#define PUT_BACK                                                                                   \
    "stop the server, remove whatever is left of %s with its -wal and -shm, put the copy in its "  \
    "place, and start again"

/* A copy is made at once, since a supervisor may restart the server before anybody reads the log.
 * Its name is unlike the database's, so that the same wildcard does not catch it. */
void rescue_store(Store *store, const char *path) {
    if (store_loss(store) == STORE_OVERWRITTEN) {
        log_line("nothing can be rescued from a file that was overwritten: stop the server, remove "
                 "%s with its -wal and -shm, and restore a backup",
                 path);
        return;
    }
    const char *slash = strrchr(path, '/');
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%.*srescued-%" PRId64 ".db", slash ? (int)(slash + 1 - path) : 0,
             path, now_wall_ms());
    if (store_backup(store, copy, false)) {
        log_line("all that was acknowledged has been rescued in %s; to go on, " PUT_BACK, copy,
                 path);
        return;
    }
    log_line("cannot rescue the database in %s: %s", copy, store_error(store));
    int descriptor = store_gather(store);
    if (descriptor >= 0)
        log_line("to rescue it, first run `cp /proc/%d/fd/%d COPY` while the server runs; only "
                 "then " PUT_BACK,
                 getpid(), descriptor, path);
    else
        log_line("to rescue it, first copy the database to COPY and its log to COPY-wal from "
                 "/proc/%d/fd while the server runs",
                 getpid());
}

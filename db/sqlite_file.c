#include "db/sqlite_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/memory.h"
#include "db/migrations.h"
#include "db/restores.h"
#include "db/sql.h"
#include "db/sqlite_home.h"
#include "db/sqlite_wiping.h"
#include "db/statement.h"

enum {
    APPLICATION_ID = 0x4d727031, /* "Mrp1" */
    HEADER_SIZE = 100,
    HEADER_FORMAT_OFFSET = 60,
    HEADER_APPLICATION_OFFSET = 68,
};

void sqlite_fail(Store *store, sqlite3 *handle) {
    int code = sqlite3_errcode(handle) & 0xff;
    if (code == SQLITE_CORRUPT)
        store_fail_damaged(store, sqlite3_errmsg(handle));
    int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno(handle) : 0;
    store_fail(store, "%s%s%s", sqlite3_errmsg(handle), cause ? ": " : "",
               cause ? strerror(cause) : "");
}

static int header_number(const unsigned char *bytes) {
    return (int)((unsigned)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3]);
}

/* We read the header ourselves, because SQLite may write to a file merely by opening it. */
static void check_header(Store *store, int descriptor) {
    unsigned char header[HEADER_SIZE];
    ssize_t size = pread(descriptor, header, sizeof header, 0);
    if (size < 0)
        store_fail(store, "%s", strerror(errno));
    else if (size == 0 && store->role == STORE_WRITER)
        return;
    else if (size < HEADER_SIZE || memcmp(header, "SQLite format 3", 16) != 0)
        store_fail(store, "it is not a Morpion database, nor any SQLite file");
    else if (header_number(header + HEADER_APPLICATION_OFFSET) != APPLICATION_ID)
        store_fail(store, "it is not a Morpion database, but another program's SQLite file");
    else if (header_number(header + HEADER_FORMAT_OFFSET) > migrations_latest())
        migrations_check(store, header_number(header + HEADER_FORMAT_OFFSET));
}

static int claim(Store *store, const char *path) {
    bool writer = store->role == STORE_WRITER;
    int descriptor = open(path, O_CLOEXEC | (writer ? O_RDWR | O_CREAT : O_RDONLY), 0600);
    if (descriptor < 0)
        store_fail(store, "%s", strerror(errno));
    else if (writer && flock(descriptor, LOCK_EX | LOCK_NB) != 0)
        store_fail(store, "%s",
                   errno == EWOULDBLOCK ? "it is in use by another Morpion server"
                                        : strerror(errno));
    else
        check_header(store, descriptor);
    return descriptor;
}

static int read_format(Store *store) {
    return (int)sql_scalar(store, "PRAGMA user_version", NO_ARGS, 0);
}

static void upgrade(Store *store, int found) {
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, migrations_latest());
    sql_script(store, "BEGIN IMMEDIATE");
    migrations_run_sql(store, found);
    migrations_run_steps(store, found);
    sql_script(store, stamp);
    /* Older releases look for the format in the file itself, not in its log. */
    sql_script(store, "COMMIT; PRAGMA wal_checkpoint(FULL)");
    statements_forget(store);
}

/* A served file always has a log. One from `morpion backup`, of any version, has none. */
static bool is_backup(Store *store) {
    char mode[16] = "";
    sql_scalar_text(store, "PRAGMA journal_mode", NO_ARGS, mode, sizeof mode);
    return strcmp(mode, "wal") != 0;
}

static void prepare(Store *store, sqlite3 *handle, const char *real_path) {
    sqlite3_busy_timeout(handle, SQLITE_BUSY_TIMEOUT_MS);
    /* Else a query that a partial index might serve is compiled again for each new value. */
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_QPSG, 1, NULL);
    /* A database that is refused must be left as it was, with its log. */
    sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    int found = read_format(store);
    bool is_behind = migrations_check(store, found);
    if (store->failed)
        return;
    sqlite3_db_config(handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    if (store->role != STORE_WRITER) {
        sql_script(store, "PRAGMA query_only = ON");
        return;
    }
    sql_script(store,
               "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
    if (is_behind)
        upgrade(store, found);
    if (found && is_backup(store)) {
        store_save_home(store, HOME_OF_A_COPY);
        /* It has pages from the log, which were never wiped. */
        sql_script(store, "UPDATE site SET has_leftovers = 1");
    }
    sql_script(store, "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 33554432;"
                      "PRAGMA cache_size = -2048");
    if (!store->failed)
        sqlite_home_enter(store, real_path, !found);
}

/* A file that was copied with its flag for a write-ahead log cannot be read in a read-only folder,
 * unless SQLite is told that it will not change. Without a log beside it, no server has it open. */
static bool is_shelved(const char *real_path) {
    char other[PATH_MAX + sizeof "-wal"];
    snprintf(other, sizeof other, "%s-wal", real_path);
    bool has_log = access(other, F_OK) == 0;
    snprintf(other, sizeof other, "%s-journal", real_path);
    return !has_log && access(other, F_OK) != 0 && eaccess(dirname(other), W_OK) != 0;
}

static int open_shelved(const char *real_path, sqlite3 **handle) {
    char uri[3 * PATH_MAX + 32] = "file:", *end = strchr(uri, '\0');
    for (const char *at = real_path; *at; at++)
        end += snprintf(end, 4, strchr("%?#", *at) ? "%%%02X" : "%c", *at);
    stpcpy(end, "?immutable=1");
    return sqlite3_open_v2(uri, handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
}

static int open_handle(const Store *store, const char *real_path, sqlite3 **handle) {
    if (store->role == STORE_INSPECTOR && is_shelved(real_path))
        return open_shelved(real_path, handle);
    return sqlite3_open_v2(real_path, handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                           sqlite_wiping_file_system());
}

/* Counting its memory would make every allocation, on any thread, take one lock. */
static void configure_library(void) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

void sqlite_file_open(Store *store, const char *path) {
    static pthread_once_t configured = PTHREAD_ONCE_INIT;
    pthread_once(&configured, configure_library);
    /* Closing any descriptor of a file drops all of the process's SQLite locks on it. So readers
     * never open one of their own, and the writer keeps its one to the end. */
    SqliteFile *file = store->connection = memory_new(sizeof *file);
    file->lock = store->role == STORE_READER ? -1 : claim(store, path);
    if (store->role == STORE_INSPECTOR && file->lock >= 0) {
        close(file->lock);
        file->lock = -1;
    }
    if (store->failed)
        return;
    /* A real path, because SQLite gives names such as ":memory:" a meaning of their own. */
    char *real_path = realpath(path, NULL);
    if (!real_path)
        store_fail(store, "%s", strerror(errno));
    else if (open_handle(store, real_path, &file->handle) != SQLITE_OK)
        sqlite_fail(store, file->handle);
    else
        prepare(store, file->handle, real_path);
    if (!store->failed && store->role == STORE_WRITER) {
        read_format(store); /* which opens the log */
        file->presence = sqlite_presence_new(store, real_path, file->lock);
    }
    free(real_path);
}

void sqlite_file_close(Store *store) {
    SqliteFile *file = sqlite_file_of(store);
    Store outcome = {0};
    if (file->presence)
        sqlite_presence_check(file->presence, &outcome);
    if (file->presence && !outcome.failed)
        sqlite_home_leave(store, file->presence->path);
    statements_forget(store);
    /* Else it would write its log into what has been copied over the file. */
    if (outcome.loss == STORE_OVERWRITTEN)
        sqlite3_db_config(file->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    free(file->presence);
    sqlite3_close(file->handle);
    if (file->lock >= 0)
        close(file->lock);
    free(file);
}

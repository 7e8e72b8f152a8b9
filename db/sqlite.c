/* The SQLite driver. */
#include <stdlib.h>
#include <string.h>
#include <uthash.h>

#include "common/memory.h"
#include "db/sqlite_file.h"

typedef struct {
    UT_hash_handle hh;
    sqlite3_stmt *prepared;
    char sql[];
} Statement;

enum { RECENT_STATEMENTS = 256 };

typedef struct {
    SqliteFile file;
    Statement *statements;                /* by their text, of which the code makes only so many */
    Statement *recent[RECENT_STATEMENTS]; /* by their text's address, which is quicker to hash */
} Connection;

const SqliteFile *sqlite_file_of(const Store *store) {
    return &((const Connection *)store->connection)->file;
}

sqlite3 *sqlite_handle(const Store *store) {
    return sqlite_file_of(store)->handle;
}

static void driver_open(Store *store, const char *location) {
    Connection *connection = memory_resize(NULL, sizeof *connection);
    *connection = (Connection){.file = sqlite_file_open(store, location)};
    store->connection = connection;
}

static void driver_close(Store *store) {
    Connection *connection = store->connection;
    Statement *statement = connection->statements;
    HASH_CLEAR(hh, connection->statements);
    while (statement) {
        Statement *next = statement->hh.next;
        sqlite3_finalize(statement->prepared);
        free(statement);
        statement = next;
    }
    sqlite_file_close(&connection->file);
    free(connection);
}

static sqlite3_stmt *compile(Store *store, const char *sql, size_t length) {
    /* SQLite would number $n by first appearance; its ?n means what $n does elsewhere. */
    char *numbered = memcpy(memory_resize(NULL, length + 1), sql, length + 1);
    for (char *mark = numbered; (mark = strchr(mark, '$'));)
        *mark = '?';
    sqlite3_stmt *prepared = NULL;
    if (sqlite3_prepare_v3(sqlite_handle(store), numbered, -1, SQLITE_PREPARE_PERSISTENT, &prepared,
                           NULL) != SQLITE_OK)
        sqlite_fail(store, sqlite_handle(store));
    free(numbered);
    return prepared;
}

static sqlite3_stmt *find_statement(Store *store, const char *sql) {
    Connection *connection = store->connection;
    Statement **recent = &connection->recent[(uintptr_t)sql / 8 % RECENT_STATEMENTS], *statement;
    if (*recent && strcmp((*recent)->sql, sql) == 0)
        return (*recent)->prepared;
    size_t length = strlen(sql);
    HASH_FIND(hh, connection->statements, sql, length, statement);
    if ((*recent = statement))
        return statement->prepared;
    sqlite3_stmt *prepared = compile(store, sql, length);
    if (prepared) {
        statement = memory_resize(NULL, sizeof *statement + length + 1);
        statement->prepared = prepared;
        memcpy(statement->sql, sql, length + 1);
        HASH_ADD_KEYPTR(hh, connection->statements, statement->sql, length, statement);
    }
    return prepared;
}

static int bind(sqlite3_stmt *statement, int number, const SqlValue *value) {
    if (value->kind == SQL_TEXT)
        return sqlite3_bind_text(statement, number, value->text, -1, SQLITE_STATIC);
    return value->kind == SQL_REAL ? sqlite3_bind_double(statement, number, value->real)
                                   : sqlite3_bind_int64(statement, number, value->integer);
}

static void *driver_query(Store *store, const char *sql, SqlArguments arguments) {
    sqlite3_stmt *statement = find_statement(store, sql);
    for (int i = 0; statement && i < arguments.count; i++) {
        if (bind(statement, i + 1, &arguments.values[i]) != SQLITE_OK) {
            sqlite_fail(store, sqlite_handle(store));
            return NULL;
        }
    }
    return statement;
}

static bool driver_next(Store *store, void *cursor) {
    int status = sqlite3_step(cursor);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        sqlite_fail(store, sqlite_handle(store));
    return status == SQLITE_ROW;
}

static void driver_finish(void *cursor) {
    sqlite3_reset(cursor);
}

static void driver_write(Store *store, const char *sql, SqlArguments arguments, bool exactly_one) {
    sqlite3_stmt *statement = driver_query(store, sql, arguments);
    if (!statement)
        return;
    driver_next(store, statement);
    driver_finish(statement);
    if (exactly_one && sqlite3_changes(sqlite_handle(store)) != 1)
        store_fail_unexpected_row(store, sql);
}

static void driver_begin(Store *store, bool writing) {
    const SqlitePresence *presence = sqlite_file_of(store)->presence;
    if (writing && presence)
        sqlite_presence_check(presence, store);
    if (!store->failed)
        driver_write(store, writing ? "BEGIN IMMEDIATE" : "BEGIN", NO_ARGS, false);
}

static void driver_commit(Store *store) {
    driver_write(store, "COMMIT", NO_ARGS, false);
}

static void driver_rollback(Store *store) {
    /* Some failures roll back by themselves. */
    if (!sqlite3_get_autocommit(sqlite_handle(store)))
        sqlite3_exec(sqlite_handle(store), "ROLLBACK", NULL, NULL, NULL);
}

static int64_t driver_integer(void *cursor, int column) {
    return sqlite3_column_int64(cursor, column);
}

static double driver_real(void *cursor, int column) {
    return sqlite3_column_double(cursor, column);
}

static const char *driver_text(void *cursor, int column) {
    return (const char *)sqlite3_column_text(cursor, column);
}

const Driver SQLITE_DRIVER = {
    .open = driver_open,
    .close = driver_close,
    .begin = driver_begin,
    .commit = driver_commit,
    .rollback = driver_rollback,
    .write = driver_write,
    .query = driver_query,
    .next = driver_next,
    .finish = driver_finish,
    .integer = driver_integer,
    .real = driver_real,
    .text = driver_text,
    .columns_query = "SELECT name, type FROM pragma_table_info($1) ORDER BY cid",
    .damage_query =
        "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'"
        " UNION ALL SELECT 'a row of ' || \"table\" || ' refers to a missing one of '"
        " || parent FROM pragma_foreign_key_check",
};

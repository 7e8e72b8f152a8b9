/* The SQLite driver. */
#include <stdlib.h>
#include <string.h>

#include "db/sql.h"
#include "db/sqlite_file.h"
#include "db/statement.h"

static void driver_script(Store *store, const char *sql) {
    if (sqlite3_exec(sqlite_handle(store), sql, NULL, NULL, NULL) != SQLITE_OK)
        sqlite_fail(store, sqlite_handle(store));
}

static sqlite3_stmt *compile(Store *store, char *sql) {
    /* SQLite would number $n by first appearance; its ?n means what $n does elsewhere. */
    for (char *mark = sql; (mark = strchr(mark, '$'));)
        *mark = '?';
    sqlite3_stmt *prepared = NULL;
    if (sqlite3_prepare_v3(sqlite_handle(store), sql, -1, SQLITE_PREPARE_PERSISTENT, &prepared,
                           NULL) != SQLITE_OK)
        sqlite_fail(store, sqlite_handle(store));
    return prepared;
}

static void driver_discard(void *prepared) {
    sqlite3_finalize(prepared);
}

static int bind(sqlite3_stmt *statement, int number, const SqlValue *value) {
    if (value->kind == SQL_TEXT)
        return sqlite3_bind_text(statement, number, value->text, -1, SQLITE_STATIC);
    if (value->kind == SQL_BYTES)
        return sqlite3_bind_blob(statement, number, value->text, value->size, SQLITE_STATIC);
    return value->kind == SQL_REAL ? sqlite3_bind_double(statement, number, value->real)
                                   : sqlite3_bind_int64(statement, number, value->integer);
}

static void *driver_query(Store *store, Statement *statement, SqlArguments arguments) {
    if (!statement->prepared)
        statement->prepared = compile(store, statement->text.data);
    sqlite3_stmt *prepared = statement->prepared;
    for (int i = 0; prepared && i < arguments.count; i++) {
        if (bind(prepared, i + 1, &arguments.values[i]) != SQLITE_OK) {
            sqlite_fail(store, sqlite_handle(store));
            return NULL;
        }
    }
    return prepared;
}

static bool driver_next(const SqlRows *rows) {
    int status = sqlite3_step(rows->cursor);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        sqlite_fail(rows->store, sqlite_handle(rows->store));
    return status == SQLITE_ROW;
}

static void driver_finish(void *cursor) {
    sqlite3_reset(cursor);
}

static void driver_write(Store *store, Statement *statement, SqlArguments arguments,
                         bool exactly_one) {
    sqlite3_stmt *prepared = statement ? driver_query(store, statement, arguments) : NULL;
    if (!prepared)
        return;
    driver_next(&(SqlRows){store, statement, prepared});
    driver_finish(prepared);
    if (exactly_one && sqlite3_changes(sqlite_handle(store)) != 1)
        store_fail(store, UNEXPECTED_ROW, statement->text.data);
}

static void driver_begin(Store *store, bool writing) {
    const SqlitePresence *presence = sqlite_file_of(store)->presence;
    if (writing && presence)
        sqlite_presence_check(presence, store);
    driver_write(store, statement_find(store, NULL, writing ? "BEGIN IMMEDIATE" : "BEGIN", 0),
                 NO_ARGS, false);
}

static void driver_commit(Store *store) {
    driver_write(store, statement_find(store, NULL, "COMMIT", 0), NO_ARGS, false);
}

static void driver_rollback(Store *store) {
    /* Some failures roll back by themselves. */
    if (!sqlite3_get_autocommit(sqlite_handle(store)))
        sqlite3_exec(sqlite_handle(store), "ROLLBACK", NULL, NULL, NULL);
}

static int64_t driver_integer(const SqlRows *rows, int column) {
    return sqlite3_column_int64(rows->cursor, column);
}

static double driver_real(const SqlRows *rows, int column) {
    return sqlite3_column_double(rows->cursor, column);
}

static const char *driver_text(const SqlRows *rows, int column) {
    return (const char *)sqlite3_column_text(rows->cursor, column);
}

static void driver_add_bytes(const SqlRows *rows, int column, Buffer *out) {
    const char *bytes = sqlite3_column_blob(rows->cursor, column); /* NULL if there are none */
    buffer_add(out, bytes ? bytes : "", (size_t)sqlite3_column_bytes(rows->cursor, column));
}

const Driver SQLITE_DRIVER = {
    .open = sqlite_file_open,
    .close = sqlite_file_close,
    .begin = driver_begin,
    .commit = driver_commit,
    .rollback = driver_rollback,
    .script = driver_script,
    .discard = driver_discard,
    .write = driver_write,
    .query = driver_query,
    .next = driver_next,
    .finish = driver_finish,
    .integer = driver_integer,
    .real = driver_real,
    .text = driver_text,
    .add_bytes = driver_add_bytes,
};

#include "db/sql.h"

#include <string.h>

#include "db/driver.h"

SqlRows sql_query(Store *store, const char *sql, SqlArguments arguments) {
    return (SqlRows){store, store->failed ? NULL : store->driver->query(store, sql, arguments)};
}

bool sql_next(SqlRows *rows) {
    rows->column = 0;
    if (rows->cursor && !rows->store->failed &&
        rows->store->driver->next(rows->store, rows->cursor))
        return true;
    sql_finish(rows);
    return false;
}

void sql_finish(SqlRows *rows) {
    if (rows->cursor)
        rows->store->driver->finish(rows->cursor);
    rows->cursor = NULL;
}

int64_t sql_integer(SqlRows *rows) {
    return rows->store->driver->integer(rows->cursor, rows->column++);
}

double sql_real(SqlRows *rows) {
    return rows->store->driver->real(rows->cursor, rows->column++);
}

const char *sql_text(SqlRows *rows) {
    const char *text = rows->store->driver->text(rows->cursor, rows->column++);
    return text ? text : "";
}

void sql_copy_text(SqlRows *rows, char *text, size_t size) {
    const char *found = sql_text(rows);
    size_t length = strnlen(found, size - 1);
    memcpy(text, found, length);
    text[length] = '\0';
}

int64_t sql_scalar(Store *store, const char *sql, SqlArguments arguments, int64_t fallback) {
    SqlRows rows = sql_query(store, sql, arguments);
    int64_t value = sql_next(&rows) ? sql_integer(&rows) : fallback;
    sql_finish(&rows);
    return value;
}

bool sql_scalar_text(Store *store, const char *sql, SqlArguments arguments, char *text,
                     size_t size) {
    SqlRows rows = sql_query(store, sql, arguments);
    bool found = sql_next(&rows);
    if (found)
        sql_copy_text(&rows, text, size);
    sql_finish(&rows);
    return found;
}

static void write_rows(Store *store, const char *sql, SqlArguments arguments, bool exactly_one) {
    store->write_count++;
    if (!store->failed)
        store->driver->write(store, sql, arguments, exactly_one);
}

void sql_write(Store *store, const char *sql, SqlArguments arguments) {
    write_rows(store, sql, arguments, false);
}

void sql_write_one(Store *store, const char *sql, SqlArguments arguments) {
    write_rows(store, sql, arguments, true);
}

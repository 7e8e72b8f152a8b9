#include "db/sql.h"

#include <string.h>

#include "db/driver.h"
#include "db/statement.h"

SqlRows rows_query(Store *store, const Table *table, const char *sql, SqlArguments arguments) {
    Statement *statement = statement_find(store, table, sql, arguments.count);
    void *cursor = statement ? store->driver->query(store, statement, arguments) : NULL;
    return (SqlRows){store, statement, cursor, .row = -1};
}

SqlRows sql_query(Store *store, const char *sql, SqlArguments arguments) {
    return rows_query(store, NULL, sql, arguments);
}

bool sql_next(SqlRows *rows) {
    rows->row++;
    rows->column = 0;
    if (rows->cursor && !rows->store->failed && rows->store->driver->next(rows))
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
    return rows->store->driver->integer(rows, rows->column++);
}

double sql_real(SqlRows *rows) {
    return rows->store->driver->real(rows, rows->column++);
}

const char *sql_text(SqlRows *rows) {
    const char *text = rows->store->driver->text(rows, rows->column++);
    return text ? text : "";
}

void sql_copy_text(SqlRows *rows, char *text, size_t size) {
    const char *found = sql_text(rows);
    size_t length = strnlen(found, size - 1);
    memcpy(text, found, length);
    text[length] = '\0';
}

void sql_add_bytes(SqlRows *rows, Buffer *out) {
    rows->store->driver->add_bytes(rows, rows->column++, out);
}

bool sql_integers(Store *store, const char *sql, SqlArguments arguments, int64_t *const *into) {
    SqlRows rows = sql_query(store, sql, arguments);
    bool found = sql_next(&rows);
    for (; found && *into; into++)
        **into = sql_integer(&rows);
    sql_finish(&rows);
    return found;
}

int64_t sql_scalar(Store *store, const char *sql, SqlArguments arguments, int64_t fallback) {
    sql_integers(store, sql, arguments, INTO(&fallback));
    return fallback;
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

void sql_run_write(Store *store, Statement *statement, SqlArguments arguments, bool exactly_one) {
    store->write_count++;
    if (statement)
        store->driver->write(store, statement, arguments, exactly_one);
}

void sql_write(Store *store, const char *sql, SqlArguments arguments) {
    sql_run_write(store, statement_find(store, NULL, sql, arguments.count), arguments, false);
}

void sql_write_one(Store *store, const char *sql, SqlArguments arguments) {
    sql_run_write(store, statement_find(store, NULL, sql, arguments.count), arguments, true);
}

void sql_script(Store *store, const char *script) {
    const Statement *statement = statement_find(store, NULL, script, 0);
    if (statement)
        store->driver->script(store, statement->text.data);
}

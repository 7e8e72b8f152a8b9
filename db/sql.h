/* How queries reach a database. Parameters are written $1, $2 and so on. statement.h explains the
 * names in braces, and planner.h the phrases that choose an index. rows.h reads whole structs. */
#ifndef MORPION_DB_SQL_H
#define MORPION_DB_SQL_H

#include "common/buffer.h"
#include "db/planner.h"
#include "db/store.h"
#include "db/table.h"

#define INT(value) ((SqlValue){.kind = SQL_INTEGER, .integer = (value)})
#define REAL(value) ((SqlValue){.kind = SQL_REAL, .real = (value)})
#define TEXT(value) ((SqlValue){.kind = SQL_TEXT, .text = (value)})
#define BYTES(start, count) ((SqlValue){.kind = SQL_BYTES, .size = (int)(count), .text = (start)})
#define ARGS(...)                                                                                  \
    ((SqlArguments){(SqlValue[]){__VA_ARGS__},                                                     \
                    (int)(sizeof((SqlValue[]){__VA_ARGS__}) / sizeof(SqlValue))})
#define NO_ARGS ((SqlArguments){0})

/* Queries may nest, but not within the rows of the same text. */
SqlRows sql_query(Store *store, const char *sql, SqlArguments arguments);
/* The same for SQL that names a table's {columns}: see rows.h. */
SqlRows rows_query(Store *store, const Table *table, const char *sql, SqlArguments arguments);
/* False after the last row, which finishes the rows. */
bool sql_next(SqlRows *rows);
/* For leaving early; harmless otherwise. */
void sql_finish(SqlRows *rows);

int64_t sql_integer(SqlRows *rows); /* NULL reads as 0 */
double sql_real(SqlRows *rows);
const char *sql_text(SqlRows *rows); /* valid until the next row; NULL reads as "" */
void sql_copy_text(SqlRows *rows, char *text, size_t size);
void sql_add_bytes(SqlRows *rows, Buffer *out);

/* The first column of the first row, or `fallback` if there is no row. */
int64_t sql_scalar(Store *store, const char *sql, SqlArguments arguments, int64_t fallback);
/* The first row's first columns, as in INTO(&a, &b). False if there is no row. */
bool sql_integers(Store *store, const char *sql, SqlArguments arguments, int64_t *const *into);
#define INTO(...) ((int64_t *const[]){__VA_ARGS__, NULL})
/* The first column of the first row, as a text. False if there is no row. */
bool sql_scalar_text(Store *store, const char *sql, SqlArguments arguments, char *text,
                     size_t size);

void sql_write(Store *store, const char *sql, SqlArguments arguments);
/* Fails the transaction unless exactly one row changes. */
void sql_write_one(Store *store, const char *sql, SqlArguments arguments);

/* Runs a script of several statements, without parameters, and waits however long it takes. */
void sql_script(Store *store, const char *script);

/* For rows.c. The statement is NULL after a failure. */
void sql_run_write(Store *store, Statement *statement, SqlArguments arguments, bool exactly_one);

#endif

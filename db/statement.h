/* From the SQL in the source to the SQL that a database is sent. Each text is worked out once for
 * each connection, when it is first used, so none of this costs anything for each call.
 *
 * A name in braces stands for other text:
 *
 *     {MATCH_WAITING}   the number of a constant that some Schema lists. A parameter would not do,
 *                       since a partial index only serves a query that repeats its very condition
 *     {GATE}            a table of those who are kept apart: see SQL_ADMITS in schema.h
 *     {CIRCLES}         the branches of a CASE, one for each Circle of schema.h
 *     {sqlite: ...}     text for that kind of database alone; likewise {postgresql: ...}
 *     {INTEGER}         a type, in a migration: see TYPES in statement.c
 *
 * and, for the functions of rows.h, which take a table:
 *
 *     {columns}         its SELECT list
 *     {insert}          INSERT INTO table (a, b) VALUES (the record's members)
 *     {upsert}          the same, and if the key exists, DO UPDATE SET all that may change
 *     {changes}         a = member, b = member: all that may change, for an UPDATE
 *     {key}             a = member AND b = member: the columns of the key */
#ifndef MORPION_DB_STATEMENT_H
#define MORPION_DB_STATEMENT_H

#include <uthash.h>

#include "common/buffer.h"
#include "db/table.h"

struct Statement {
    UT_hash_handle hh;
    Buffer text;     /* as the database is sent it */
    Columns columns; /* those that it selects; or else those whose members follow the arguments */
    int parameter_count;
    void *prepared; /* the driver's, once it has run it */
    /* These two, which adjoin, are what it is found by. */
    const Table *table;
    char source[];
};

/* The store's own, until it forgets them. `table` may be NULL. An unknown name fails the store,
 * and after any failure the result is NULL. */
Statement *statement_find(Store *store, const Table *table, const char *sql, int argument_count);
void statements_forget(Store *store);

#endif

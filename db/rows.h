/* Reading and writing structs by their tables (table.h). The SQL says where the table's columns go,
 * with the names in braces that statement.h lists:
 *
 *     rows_first(rows_query(store, &PETS, "SELECT {columns} FROM pets t WHERE pk = $1", ...), &pet)
 *     rows_write(store, &PETS, "{upsert}", &pet, ARGS(INT(now_at)))
 *     rows_write(store, &PETS, "UPDATE pets SET {changes} WHERE {key}", &pet, ARGS(INT(now_at))) */
#ifndef MORPION_DB_ROWS_H
#define MORPION_DB_ROWS_H

#include "db/list.h"
#include "db/sql.h"

/* Reads the table's columns of the present row, and leaves other members as they are. Columns that
 * follow {columns} may then be read one by one. False if a value is not one that its member may
 * have; all are read even so, and a number is then the lowest of its range. */
bool rows_try_read(SqlRows *rows, void *record);
/* The same, but such a value fails the store as damaged. */
bool rows_read(SqlRows *rows, void *record);
/* Reads the first row and finishes the rows. False if there is none, or it is damaged. */
bool rows_first(SqlRows rows, void *record);
/* Adds every row to a struct that has `items` and `count`. */
#define ROWS_COLLECT(rows, list)                                                                   \
    for (SqlRows each_row = (rows); sql_next(&each_row);)                                          \
    rows_read(&each_row, LIST_ADD(list))

/* `arguments` are the $1, $2 and so on of the SQL, and of its columns' values. It fails the
 * transaction unless exactly one row changes. */
void rows_write(Store *store, const Table *table, const char *sql, const void *record,
                SqlArguments arguments);
/* For SQL that may change none, as with ON CONFLICT DO NOTHING. */
void rows_write_any(Store *store, const Table *table, const char *sql, const void *record,
                    SqlArguments arguments);

#endif

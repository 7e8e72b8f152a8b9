/* A query put together from fixed phrases. Values only ever go in as parameters. */
#ifndef MORPION_DB_QUERY_H
#define MORPION_DB_QUERY_H

#include "db/sql.h"

enum { QUERY_MAX_VALUES = 16 };

typedef struct {
    char sql[2048];
    SqlValue values[QUERY_MAX_VALUES];
    int count;
} Query;

void query_add(Query *query, const char *phrase);
/* The phrase, then the value's parameter. */
void query_add_value(Query *query, const char *phrase, SqlValue value);

static inline SqlArguments query_arguments(const Query *query) {
    return (SqlArguments){query->values, query->count};
}

static inline SqlRows query_run(Store *store, const Query *query) {
    return sql_query(store, query->sql, query_arguments(query));
}

#endif

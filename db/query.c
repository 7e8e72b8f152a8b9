#include "db/query.h"

#include <stdio.h>
#include <string.h>

void query_add(Query *query, const char *phrase) {
    size_t length = strlen(query->sql);
    snprintf(query->sql + length, sizeof query->sql - length, "%s", phrase);
}

void query_add_value(Query *query, const char *phrase, SqlValue value) {
    char parameter[16];
    query->values[query->count++] = value;
    snprintf(parameter, sizeof parameter, "$%d", query->count);
    query_add(query, phrase);
    query_add(query, parameter);
}

void query_require_player(Query *query, PlayerKey player) {
    /* Given EXISTS, PostgreSQL may walk all of the player's seats for each match. */
    query_add_value(
        query, " AND (SELECT taken FROM seats WHERE match_pk = m.pk AND player = ", INT(player));
    query_add(query, ") = 1");
}

SqlRows query_run(Store *store, const Query *query) {
    return sql_query(store, query->sql, (SqlArguments){query->values, query->count});
}

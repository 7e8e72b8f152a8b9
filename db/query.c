#include "db/query.h"

#include <stdio.h>
#include <string.h>

void query_add(Query *query, const char *phrase) {
    strncat(query->sql, phrase, sizeof query->sql - strlen(query->sql) - 1);
}

void query_add_value(Query *query, const char *phrase, SqlValue value) {
    char parameter[16];
    query->values[query->count++] = value;
    snprintf(parameter, sizeof parameter, "$%d", query->count);
    query_add(query, phrase);
    query_add(query, parameter);
}

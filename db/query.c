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

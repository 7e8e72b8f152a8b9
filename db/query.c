#include "db/query.h"

#include <stdio.h>
#include <string.h>

void query_add(Query *query, const char *phrase) {
    strncat(query->sql, phrase, sizeof query->sql - strlen(query->sql) - 1);
}

void query_add_value(Query *query, const char *phrase, SqlValue value) {
    query->values[query->count++] = value;
    size_t length = strlen(query->sql);
    snprintf(query->sql + length, sizeof query->sql - length, "%s$%d", phrase, query->count);
}

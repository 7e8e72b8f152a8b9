/* What this program stores. Each part of it declares its own share, before any store is opened. */
#ifndef MORPION_DB_SCHEMA_H
#define MORPION_DB_SCHEMA_H

#include "db/store.h"

/* The range of a stored number: see vocabulary.h. The text is stored, so it may not be reworded. */
typedef struct {
    const char *text;
    int lowest, highest;
} Term;

/* Each list ends with an empty item, and may itself be NULL. */
typedef struct {
    const char *const *tables; /* each after those that it refers to */
    const Term *terms;
    const char *const *checks; /* queries that give one text for each fault that they find */
    /* A query with the columns `refuser` and `refused`, for players who are kept apart; or NULL. */
    const char *shut_out;
} Schema;

void schema_add(const Schema *schema);
/* All that were added, in order and then NULL. The first has the players and the matches. */
const Schema *const *schema_parts(void);

/* The one gate between players. Whatever lets one reach another must ask it. */
bool store_is_shut_out(Store *store, int64_t refuser, int64_t refused);
/* The same for a list: SQL for a table with the columns `refuser` and `refused`. */
const char *schema_shut_out(void);

/* A check for records that are numbered in order and never deleted, so that a gap is a loss. */
#define MISSING(column) "(max(" column ") - min(" column ") + 1 - count(*))"
#define GAP_QUERY(what, column, rows)                                                              \
    "SELECT 'the numbering shows that " what                                                       \
    " are missing: ' || " MISSING(column) " FROM " rows " HAVING " MISSING(column) " > 0"

#endif

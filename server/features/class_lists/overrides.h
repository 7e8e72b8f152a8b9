/* What the sender says of a list, in place of what would be found out from it. */
#ifndef MORPION_SERVER_FEATURES_CLASS_LISTS_OVERRIDES_H
#define MORPION_SERVER_FEATURES_CLASS_LISTS_OVERRIDES_H

#include <jansson.h>

#include "api/problem.h"

enum { MOST_NAME_COLUMNS = 4 };

typedef struct {
    int first, last;
} RowRange;

typedef struct {
    RowRange *ranges;
    int count;
} RowSet;

/* All zeroes overrules nothing. Columns are named as they were sent. */
typedef struct {
    bool has_heading_row;
    int heading_row; /* 0 if there is none */
    const char *name_columns[MOST_NAME_COLUMNS];
    int name_column_count;
    const char *id_column; /* or NULL */
    RowSet skip_rows, keep_rows;
} Overrides;

/* From a query that has passed its checks, and outlives them. They need overrides_free either way.
 */
bool overrides_read(const json_t *query, Overrides *overrides, Problem *problem);
void overrides_free(Overrides *overrides);

/* Refuses a row or a range that begins after the list's end, which was meant for another list. */
bool overrides_check_rows(const Overrides *overrides, int last_row, Problem *problem);

bool row_set_has(const RowSet *set, int row);

#endif

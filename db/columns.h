/* The groups of columns that several tables have, and ways to read what several queries give. */
#ifndef MORPION_DB_COLUMNS_H
#define MORPION_DB_COLUMNS_H

#include <math.h>

#include "db/records.h"
#include "db/rows.h"

extern const Column PERSON_GROUP[], CLOCK_GROUP[], RATING_GROUP[], TALLY_GROUP[];

/* For a rating that has just been read. PostgreSQL stores NaN, which a ladder could reach before
 * ratings had bounds. */
static inline Rating columns_finite_rating(Rating rating) {
    return isfinite(rating.rating + rating.deviation + rating.volatility) ? rating : RATING_NEW;
}

/* From a text that lists numbers, each with a separator after it. */
static inline bool columns_read_number(const char **text, char separator, int64_t *number) {
    const char *digits = *text + (**text == '-'), *end = digits;
    int64_t size = 0; /* strtoll would take a third of an export's time */
    for (; *end >= '0' && *end <= '9' && end - digits < 18; end++)
        size = size * 10 + (*end - '0');
    *number = digits == *text ? size : -size;
    if (end == digits || *end != separator)
        return false;
    *text = end + 1;
    return true;
}

/* Each row is a Due's members, in order. */
static inline DueList columns_due_list(SqlRows rows) {
    DueList list = {0};
    while (sql_next(&rows)) {
        Due *item = LIST_ADD(&list);
        item->kind = (int)sql_integer(&rows);
        item->subject = sql_integer(&rows);
        item->due = sql_integer(&rows);
    }
    return list;
}

#endif

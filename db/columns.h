/* Reading the groups of columns that several queries select. */
#ifndef MORPION_DB_COLUMNS_H
#define MORPION_DB_COLUMNS_H

#include <math.h>
#include <stdlib.h>

#include "common/memory.h"
#include "db/records.h"
#include "db/rows.h"

extern const Column PERSON_GROUP[], CLOCK_GROUP[], RATING_GROUP[], TALLY_GROUP[];

/* For a rating that has just been read. PostgreSQL stores NaN, which a ladder could reach before
 * ratings had bounds. */
static inline Rating columns_finite_rating(Rating rating) {
    return isfinite(rating.rating + rating.deviation + rating.volatility) ? rating : RATING_NEW;
}

/* Of the players table, joined as `p`. */
#define PERSON_COLUMNS "p.pk, p.id, p.name, p.computer_level"

static inline Person columns_person(SqlRows *rows) {
    Person person = {.key = sql_integer(rows)};
    sql_copy_text(rows, person.id, sizeof person.id);
    sql_copy_text(rows, person.name, sizeof person.name);
    person.computer_level = (uint8_t)sql_integer(rows);
    return person;
}

#define CLOCK_COLUMNS "initial_ms, increment_ms, per_move_ms, first_move_extra_ms"

static inline ClockControl columns_clock(SqlRows *rows) {
    ClockControl control;
    control.initial_ms = sql_integer(rows);
    control.increment_ms = sql_integer(rows);
    control.per_move_ms = sql_integer(rows);
    control.first_move_extra_ms = sql_integer(rows);
    return control;
}

/* rating, deviation, volatility */
static inline Rating columns_rating(SqlRows *rows) {
    Rating rating;
    rating.rating = sql_real(rows);
    rating.deviation = sql_real(rows);
    rating.volatility = sql_real(rows);
    /* PostgreSQL stores NaN, which a ladder could reach before ratings had bounds. */
    return isfinite(rating.rating + rating.deviation + rating.volatility) ? rating : RATING_NEW;
}

/* won, drawn, lost */
static inline Tally columns_tally(SqlRows *rows) {
    Tally tally;
    tally.won = sql_integer(rows);
    tally.drawn = sql_integer(rows);
    tally.lost = sql_integer(rows);
    return tally;
}

/* Numbers that will index arrays are checked, since the file may have been edited. */
static inline int columns_within(SqlRows *rows, int min, int max, bool *sound) {
    int64_t number = sql_integer(rows);
    *sound &= number >= min && number <= max;
    return *sound ? (int)number : min;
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

/* Makes room for item number `count` in an array that grows one item at a time. */
static inline void *columns_grow(void *items, size_t count, size_t item_size) {
    return count & (count - 1) ? items : memory_resize(items, (count ? 2 * count : 1) * item_size);
}

/* kind, subject, due */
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

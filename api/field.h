/* What one field of a body or a query may hold. The routes' tables of these are generated from the
 * API's description: see docs/routes.md. */
#ifndef MORPION_API_FIELD_H
#define MORPION_API_FIELD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    FIELD_TEXT,    /* outer spaces are dropped; then `min` to `max` characters, if `max` is set */
    FIELD_SECRET,  /* the same, but kept exactly as sent and never quoted back */
    FIELD_INTEGER, /* `min` to `max` */
    FIELD_BOOL,
    FIELD_CHOICE, /* one of `choices` */
    FIELD_TIME,   /* read with field_integer, as milliseconds since 1970 */
    FIELD_END,    /* the same, or the word "now", which is read as FIELD_LONG_AGO */
    FIELD_GAME,
    FIELD_LIST,    /* of at most `max` texts; one string is split at its commas */
    FIELD_MOVES,   /* the same, but one string is split at its spaces too */
    FIELD_LINES,   /* a list of at most `max` of those, as "e5 d4,a1 b2" is */
    FIELD_ROWS,    /* a list of at most `max` of anything, which its reader checks */
    FIELD_GROUP,   /* an object with `members` */
    FIELD_GROUPS,  /* a list of at most `max` of those: see read_groups for how a form writes it */
    FIELD_OPTIONS, /* an object that game_options_read checks later, once the game is known */
} FieldKind;

/* A time that is past by any clock. It is not 0, which stands for no time at all. */
enum { FIELD_LONG_AGO = 1 };

/* A table ends with a field that has no name. A NULL table allows nothing. */
typedef struct Field {
    const char *name;
    FieldKind kind;
    int64_t min, max;
    bool required;
    bool nullable;              /* null (or "null") is a value, not a way to leave the field out */
    const char *const *choices; /* ends with NULL */
    const struct Field *members;
} Field;

#endif

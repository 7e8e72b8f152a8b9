/* Tables that say what a body or a query may hold, and reading what has passed them. */
#ifndef MORPION_API_FIELDS_H
#define MORPION_API_FIELDS_H

#include <jansson.h>

#include "api/problem.h"
#include "rules/game.h"

typedef enum {
    FIELD_TEXT,    /* outer spaces are dropped; then `min` to `max` characters, if `max` is set */
    FIELD_SECRET,  /* the same, but kept exactly as sent and never quoted back */
    FIELD_INTEGER, /* `min` to `max` */
    FIELD_BOOL,
    FIELD_CHOICE, /* one of `choices` */
    FIELD_TIME,   /* read with field_integer, as milliseconds since 1970 */
    FIELD_GAME,
    FIELD_LIST,    /* of at most `max` texts; one string is split at its commas */
    FIELD_MOVES,   /* the same, but one string is split at its spaces too */
    FIELD_LINES,   /* a list of at most `max` of those, as "e5 d4,a1 b2" is */
    FIELD_ROWS,    /* a list of at most `max` of anything, which its reader checks */
    FIELD_GROUP,   /* an object with `members` */
    FIELD_OPTIONS, /* an object that game_options_read checks later, once the game is known */
} FieldKind;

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

/* Refuses an unknown field before anything else, since a misspelling also explains a missing
 * one. Rewrites the object in its canonical form, which is what the readers below expect. */
bool fields_check(const Field *table, json_t *object, Problem *problem);

/* Each takes a NULL object as an empty one. Texts live as long as the object. */
bool field_given(const json_t *object, const char *name);
const char *field_text(const json_t *object, const char *name); /* a choice's too; or NULL */
int64_t field_integer(const json_t *object, const char *name, int64_t fallback);
bool field_bool(const json_t *object, const char *name, bool fallback);
/* Whether the text or choice is exactly this one. */
bool field_is(const json_t *object, const char *name, const char *choice);
/* The choice's place in `choices`, or -1. */
int field_choice(const json_t *object, const char *name, const char *const *choices);
const Game *field_game(const json_t *object, const char *name); /* or NULL */
size_t field_list_size(const json_t *object, const char *name);
const char *field_list_item(const json_t *object, const char *name, size_t index);

#endif

/* Checking a body or a query against its table of fields, and reading what has passed. */
#ifndef MORPION_API_FIELDS_H
#define MORPION_API_FIELDS_H

#include <jansson.h>

#include "api/field.h"
#include "api/problem.h"
#include "rules/game.h"

/* Refuses an unknown field before anything else, since a misspelling also explains a missing
 * one. Rewrites the object in its canonical form, which is what the readers below expect. */
bool fields_check(const Field *table, json_t *object, Problem *problem);

/* Each takes a NULL object as an empty one. Texts live as long as the object. */
bool field_given(const json_t *object, const char *name);
const char *field_text(const json_t *object, const char *name); /* a choice's too; or NULL */
const char *field_text_or_empty(const json_t *object, const char *name);
int64_t field_integer(const json_t *object, const char *name, int64_t fallback);
bool field_bool(const json_t *object, const char *name, bool fallback);
/* Whether the text or choice is exactly this one. */
bool field_is(const json_t *object, const char *name, const char *choice);
/* The choice's place in `choices`, or -1. */
int field_choice(const json_t *object, const char *name, const char *const *choices);
const Game *field_game(const json_t *object, const char *name); /* or NULL */
size_t field_list_size(const json_t *object, const char *name);
const char *field_list_item(const json_t *object, const char *name, size_t index);

/* It has no control character. So is NULL. */
bool text_is_one_line(const char *text);
/* `what` begins the refusal, as in "A note". */
bool field_is_one_line(const json_t *object, const char *name, const char *what, Problem *problem);
/* For a text that may have several: each then ends with a plain line feed, however it was typed.
 * Any other control character but a tab is refused. */
bool field_tidy_lines(json_t *object, const char *name, Problem *problem);

#endif

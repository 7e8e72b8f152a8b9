/* One field's value: what is forgiven in it, and how it is refused. */
#ifndef MORPION_API_FIELD_VALUE_H
#define MORPION_API_FIELD_VALUE_H

#include <jansson.h>

#include "api/field.h"
#include "api/problem.h"
#include "api/wording.h"
#include "rules/game.h"

/* `group` is the dotted name of the object that holds the field: "" at the top. */
typedef struct {
    const char *group, *name;
} FieldPlace;

typedef struct {
    char text[128]; /* longer than a Problem's field, which then does the cutting */
} FieldPath;

FieldPath field_path(FieldPlace place);

/* Whether it is a string with nothing but spaces. */
bool field_value_is_blank(const json_t *value);
/* Whether it is this lower-case word, forgiving letter case and outer spaces. */
bool field_value_is_word(const json_t *value, const char *word);
/* Whether it is a string that begins as 300.000 or 300,000 do: three hundred to some who write it,
 * and a thousand times that to others. */
bool field_value_has_thousands(const json_t *value);

/* The canonical form, as a new reference; NULL if it is refused. An object comes back as it is. */
json_t *field_value_read(const Field *field, json_t *value);

/* Each returns false. A NULL value is a missing one. */
bool field_refuse_value(const Field *field, FieldPlace place, const json_t *value,
                        Problem *problem);
bool field_refuse_word(FieldPlace place, Alternatives words, const json_t *value, Problem *problem);
bool field_refuse_unknown(FieldPlace place, const Alternatives *names, Problem *problem);

#endif

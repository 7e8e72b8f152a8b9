/* Reads key=value&..., in a body or in a query. */
#ifndef MORPION_API_FORM_H
#define MORPION_API_FORM_H

#include <jansson.h>

#include "api/problem.h"
#include "api/unicode.h"

/* Of objects and lists, in any input: jansson recurses to read a value, and to free it. */
enum { INPUT_MAX_DEPTH = 16 };

/* The first byte that keeps a body from being a form, or NULL if it is one. */
const char *form_find_fault(Span body);

/* An object of strings, nested by the dots in its keys. In a query, a key alone gives true and an
 * empty value gives null. The caller owns the result; NULL sets the problem. */
json_t *form_read(Span text, bool is_query, Problem *problem);

/* Adds one value to such an object, which takes a reference of its own. It may change the key. */
bool form_insert(json_t *group, char *key, json_t *value, Problem *problem);

typedef enum {
    ESCAPES_OF_A_FORM, /* "+" is a space, and a "%" that begins no escape is itself */
    ESCAPES_OF_A_PATH, /* "+" is itself, and such a "%" is a fault */
} Escapes;

/* Undoes each %XX. False if the result does not fit in `text_size` (at least 1), holds a NUL, or is
 * not UTF-8. */
bool form_unescape(Span escaped, Escapes escapes, char *text, size_t text_size);

#endif

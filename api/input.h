/* Turns what a client sent into a JSON object, for a field table to check. */
#ifndef MORPION_API_INPUT_H
#define MORPION_API_INPUT_H

#include <jansson.h>

#include "api/problem.h"
#include "api/unicode.h"

/* A JSON object or a form; nothing at all means {}. A form's values are strings, and its dotted
 * keys nest. It is UTF-8, or has a byte-order mark. The caller owns the result; NULL sets the
 * problem. */
json_t *input_read_body(const char *body, size_t size, Problem *problem);

/* Adds one part of a multipart form to an object. An uploaded file's text is a value like any
 * other. */
bool input_add_part(json_t *form, const char *name, Span value, Problem *problem);

/* A query string, as an object of strings, but `?open` gives true and `?game=` null. As above. */
json_t *input_read_query(const char *query, Problem *problem);

#endif

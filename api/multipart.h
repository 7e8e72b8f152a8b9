/* Reads multipart/form-data, as `curl -F` and a browser's FormData send it. The boundary is taken
 * from the body's first line, since no body's Content-Type is believed. Each body must be UTF-8. */
#ifndef MORPION_API_MULTIPART_H
#define MORPION_API_MULTIPART_H

#include "api/form.h"

/* Whether it begins as one. */
bool multipart_is_one(Span body);

/* Where such a body goes wrong, or NULL if it is whole. */
const char *multipart_find_fault(Span body);

/* As form_read, for a body without a fault. An uploaded file's text is a value like any other. */
json_t *multipart_read(Span body, Problem *problem);

/* The bytes of its one part, in any encoding. False if it has more, or none, or a fault. */
bool multipart_only_value(Span body, Span *value);

#endif

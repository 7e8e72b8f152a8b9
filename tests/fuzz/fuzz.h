/* What the fuzz targets share. A target defines fuzz_one, and aborts on what must not happen. */
#ifndef MORPION_TESTS_FUZZ_H
#define MORPION_TESTS_FUZZ_H

#include <jansson.h>

#include "api/problem.h"

/* `text` is the input's `size` bytes and a NUL, and may be changed. */
void fuzz_one(char *text, size_t size);

#define check(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* The client's own fault, in a document that is valid JSON whatever it quotes. */
void check_refusal(const Problem *problem);

/* Runs a parsed body or query through a table with every kind of field, and releases it. A NULL
 * one must have its problem. */
void check_fields(json_t *object, Problem *problem);

#endif

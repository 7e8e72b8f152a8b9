/* Assertions that the tests of the wire format share. */
#ifndef MORPION_TESTS_API_CHECK_H
#define MORPION_TESTS_API_CHECK_H

#include <criterion/criterion.h>
#include <jansson.h>

#include "api/problem.h"
#include "rules/random.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Parses JSON in which ' stands for ". */
json_t *parse_quoted(const char *text);
/* Parses the buffer, and frees it. */
json_t *parse_emitted(Buffer *buffer);

/* Releases `actual`. `expected` is as for parse_quoted. */
void check_json(json_t *actual, const char *expected);
/* Frees the buffer. */
void check_text(Buffer *buffer, const char *expected);
void check_detail(const Problem *problem, const char *part);
void check_invalid_field(const Problem *problem, const char *field, const char *part);

bool is_utf8(const char *text);

/* Up to `most` pieces, picked at random and joined. */
Buffer random_text(Random *random, const char *const *pieces, size_t piece_count, uint32_t most);
Buffer repeat_text(const char *start, const char *piece, int count);

#endif

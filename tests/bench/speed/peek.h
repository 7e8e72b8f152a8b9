/* Picking members out of the server's compact JSON. Parsing it would cost more than serving it. */
#ifndef MORPION_TESTS_BENCH_SPEED_PEEK_H
#define MORPION_TESTS_BENCH_SPEED_PEEK_H

#include <stdbool.h>
#include <stddef.h>

#include "rules/random.h"

enum { PEEK_TEXT_SIZE = 64, PEEK_PATH_SIZE = 512 };

typedef struct {
    char text[PEEK_TEXT_SIZE];
} Text;

/* Each takes the first member of that name at any depth, which must exist. */
long peek_number(const char *json, const char *name);
Text peek_text(const char *json, const char *name); /* "" for null */

/* One of a match's legal moves, or "" if it has none. */
Text peek_any_move(const char *json, Random *random);

#endif

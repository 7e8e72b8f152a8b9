/* What a player may be called, and when two names are the same. */
#ifndef MORPION_API_NAMES_H
#define MORPION_API_NAMES_H

#include "api/problem.h"

enum {
    NAME_MAX_CHARACTERS = 32,
    NAME_TEXT_SIZE = NAME_MAX_CHARACTERS * 4 + 1,
    NAME_FOLDED_SIZE = 512,
};

/* Checks a name that a player chose, and writes it as it will be shown: trimmed and composed.
 * The server's own prefixes are refused however they are spelt. */
bool name_check(const char *text, const char *field, char name[NAME_TEXT_SIZE], Problem *problem);

/* Writes the form in which names are compared: trimmed, normalised and case-folded. Takes any
 * text; false if it cannot be anybody's name. Always true for a name that passed name_check. */
bool name_fold(const char *text, char folded[NAME_FOLDED_SIZE]);

#endif

/* What a player may be called, and when two names are the same. */
#ifndef MORPION_API_NAMES_H
#define MORPION_API_NAMES_H

#include "api/problem.h"

enum {
    NAME_MAX_CHARACTERS = 32,
    NAME_TEXT_SIZE = NAME_MAX_CHARACTERS * 4 + 1,
    NAME_FOLDED_SIZE = 512,
    NAME_FREE_STROKES = 3, /* letters like I and l that are each read both ways */
};

/* Checks a name that a player chose, and writes it as it will be shown: trimmed and composed.
 * The server's own prefixes and names are refused however they are spelt. */
bool name_check(const char *text, const char *field, char name[NAME_TEXT_SIZE], Problem *problem);

/* As much of any text as may be a name, followed by `number` if that is above 1. False if nothing
 * is left of it. */
bool name_derive(const char *text, int number, char name[NAME_TEXT_SIZE]);

/* Writes the form in which names are compared: trimmed, normalised, case-folded, and with plain
 * punctuation. Takes any text; false if it cannot be anybody's name. Always true for a name that
 * passed name_check. It is stored, so a change to it needs a migration. */
bool name_fold(const char *text, char folded[NAME_FOLDED_SIZE]);

/* The folded names that a name could be taken for: first its own, and then those that it spells if
 * its letters are read as their look-alikes. Two names clash if they share one. A name in ASCII has
 * only its own. */
typedef struct {
    char items[2 + (1 << NAME_FREE_STROKES)][NAME_FOLDED_SIZE];
    int count;
} Likenesses;

void name_likenesses(const char *name, Likenesses *likenesses);
bool likenesses_include(const Likenesses *likenesses, const char *folded);

#endif

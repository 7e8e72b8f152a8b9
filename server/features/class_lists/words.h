/* Comparing a cell with words that we know, in English or French. */
#ifndef MORPION_SERVER_FEATURES_CLASS_LISTS_WORDS_H
#define MORPION_SERVER_FEATURES_CLASS_LISTS_WORDS_H

#include <stdbool.h>

/* A cell without its case, accents and punctuation. "N° de l'élève" has the key "n", and names a
 * pupil. All zeroes stands for a cell that is too long to be any phrase of ours. */
typedef struct {
    char key[64];       /* its other words, run together */
    bool names_a_pupil; /* by a word such as "student" */
    bool has_number;
    int number; /* the last, if it has any */
    int word_count;
} Phrase;

Phrase phrase_of(const char *cell);

/* As "24 students". */
bool phrase_counts_pupils(const Phrase *phrase, const char *cell);

/* In a list, each word has a space on either side. */
bool word_is_among(const char *word, const char *list);
bool cell_has_word_among(const char *cell, const char *list);

/* Whether they are the same but for case and accents, and not empty. */
bool cells_are_alike(const char *a, const char *b);

/* Whether `whole` has all the words of `part` in a row, and some other. */
bool cell_has_more_than(const char *whole, const char *part);

bool cell_has_digit(const char *cell);
/* All that is not ASCII counts as one. */
bool cell_has_letter(const char *cell);

#endif

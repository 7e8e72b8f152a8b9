/* A growing list of texts, as a command's words are. All zeroes is empty. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_WORDS_H
#define MORPION_SERVER_PROGRAMS_BUILDING_WORDS_H

#include <stdlib.h>

#include "common/memory.h"

typedef struct {
    char **items; /* they end with NULL, once any was added */
    size_t count;
} Words;

/* Adds a copy. */
static inline void words_add(Words *words, const char *word) {
    words->items = memory_resize(words->items, (words->count + 2) * sizeof *words->items);
    words->items[words->count++] = memory_copy_text(word);
    words->items[words->count] = NULL;
}

static inline void words_free(Words *words) {
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
    *words = (Words){0};
}

#endif

#include "api/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *insist(void *memory) {
    if (!memory) {
        fputs("morpion: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *memory_new(size_t size) {
    return insist(calloc(1, size ? size : 1));
}

void *memory_resize(void *memory, size_t size) {
    return insist(realloc(memory, size ? size : 1));
}

char *memory_copy_text(const char *text) {
    return insist(strdup(text));
}

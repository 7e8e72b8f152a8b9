#include "common/memory.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL_SIZE = 1024 };

static void *insist(void *memory) {
    if (!memory) {
        fputs("morpion: out of memory\n", stderr);
        abort();
    }
    return memory;
}

/* glibc's calloc passes over the thread's own cache of small blocks. */
void *memory_new(size_t size) {
    if (size > SMALL_SIZE)
        return insist(calloc(1, size));
    void *memory = insist(malloc(size ? size : 1));
    explicit_bzero(memory, size); /* a memset would be turned into calloc again */
    return memory;
}

void *memory_resize(void *memory, size_t size) {
    return insist(realloc(memory, size ? size : 1));
}

char *memory_copy_text(const char *text) {
    return insist(strdup(text));
}

/* A sanitizer brings its own allocator, and this function with it. */
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);

size_t memory_in_use(void) {
    if (__sanitizer_get_current_allocated_bytes)
        return __sanitizer_get_current_allocated_bytes();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

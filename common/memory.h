/* Allocation that cannot fail. Every allocation here is small and bounded, and all that was
 * acknowledged is on disk, so stopping is safer than carrying on without memory. */
#ifndef MORPION_COMMON_MEMORY_H
#define MORPION_COMMON_MEMORY_H

#include <stddef.h>

/* Each is released with free. */
__attribute__((returns_nonnull)) void *memory_new(size_t size); /* zeroed */
__attribute__((returns_nonnull)) void *memory_resize(void *memory, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_text(const char *text);

/* How much of the heap is in use, by the libraries too. */
size_t memory_in_use(void);

#endif

/* Growing text, with what it takes to write JSON straight into it. All zeroes is empty. */
#ifndef MORPION_COMMON_BUFFER_H
#define MORPION_COMMON_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    char *data; /* from malloc; ends in a NUL once anything was added */
    size_t size, capacity;
} Buffer;

void buffer_free(Buffer *buffer); /* leaves it empty */
/* Makes room for `more` bytes and the NUL. */
void buffer_grow(Buffer *buffer, size_t more);

static inline void buffer_add(Buffer *buffer, const char *bytes, size_t size) {
    if (!buffer->data || buffer->capacity - buffer->size <= size)
        buffer_grow(buffer, size);
    memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
}

static inline void buffer_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_integer(Buffer *buffer, int64_t number);
__attribute__((format(printf, 2, 3))) void buffer_format(Buffer *buffer, const char *format, ...);

#endif

#include "common/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"

/* Most answers fit, and glibc still serves this size from its per-thread cache. */
enum { FIRST_CAPACITY = 1024 };

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

void buffer_grow(Buffer *buffer, size_t more) {
    if (buffer->data && buffer->capacity - buffer->size > more)
        return;
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
    if (capacity - buffer->size <= more)
        capacity = buffer->size + more + 1;
    buffer->data = memory_resize(buffer->data, capacity);
    buffer->capacity = capacity;
    buffer->data[buffer->size] = '\0';
}

void buffer_integer(Buffer *buffer, int64_t number) {
    char text[sizeof "-9223372036854775808"];
    char *end = text + sizeof text, *first = end;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0)
        *--first = '-';
    buffer_add(buffer, first, (size_t)(end - first));
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (size < 0)
        return;
    buffer_grow(buffer, (size_t)size);
    va_start(arguments, format);
    buffer->size +=
        (size_t)vsnprintf(buffer->data + buffer->size, (size_t)size + 1, format, arguments);
    va_end(arguments);
}

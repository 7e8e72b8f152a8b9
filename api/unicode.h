/* Measuring and cutting UTF-8. */
#ifndef MORPION_API_UNICODE_H
#define MORPION_API_UNICODE_H

#include <strings.h>
#include <uchar.h>

#include "common/buffer.h"

/* Bytes that belong to someone else, and need not end in a NUL. */
typedef struct {
    const char *bytes;
    size_t size;
} Span;

static inline bool span_starts_with(Span text, const char *start) {
    return text.size >= strlen(start) && memcmp(text.bytes, start, strlen(start)) == 0;
}

/* In any letter case of ASCII. */
static inline bool span_is_word(Span text, const char *word) {
    return text.size == strlen(word) && strncasecmp(text.bytes, word, text.size) == 0;
}

static inline Span span_skip(Span text, size_t size) {
    return (Span){text.bytes + size, text.size - size};
}

/* Reads the first character of at least one byte, and returns its size: 0 if it is not UTF-8. */
size_t unicode_read(const char *bytes, size_t size, int32_t *character);

void unicode_add(Buffer *out, int32_t character);

/* The list ends with 0. */
bool unicode_is_among(int32_t character, const char32_t *list);

/* How many of the first bytes are whole characters of UTF-8 other than NUL. */
size_t unicode_valid_size(const char *bytes, size_t size);

size_t unicode_count(const char *bytes, size_t size);

/* Without a leading byte-order mark. */
Span unicode_skip_mark(Span text);

/* Without the outer white space of any script. */
Span unicode_trim(const char *bytes, size_t size);

/* The greatest size, up to `limit`, at which the text can be cut between characters. */
size_t unicode_cut(const char *bytes, size_t size, size_t limit);

/* In lower case, without accents or ligatures, for searching and sorting. The caller frees it. It
 * is
 * "" for a text that is not UTF-8, or is too long to be a name. */
char *unicode_plain(const char *text);
/* Composed, and with a space for each control character. As above. */
char *unicode_one_line(const char *text);

#endif

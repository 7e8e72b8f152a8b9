#include "api/unicode.h"

#include <stdbool.h>
#include <utf8proc.h>

#include "common/memory.h"

static bool continues_a_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

size_t unicode_read(const char *bytes, size_t size, int32_t *character) {
    *character = (unsigned char)bytes[0];
    if (*character < 0x80)
        return 1;
    utf8proc_ssize_t taken =
        utf8proc_iterate((const utf8proc_uint8_t *)bytes, (utf8proc_ssize_t)size, character);
    return taken < 0 ? 0 : (size_t)taken;
}

void unicode_add(Buffer *out, int32_t character) {
    utf8proc_uint8_t bytes[4];
    buffer_add(out, (const char *)bytes, (size_t)utf8proc_encode_char(character, bytes));
}

bool unicode_is_among(int32_t character, const char32_t *list) {
    while (*list && *list != (char32_t)character)
        list++;
    return *list;
}

size_t unicode_valid_size(const char *bytes, size_t size) {
    size_t at = 0;
    while (at < size && bytes[at]) {
        int32_t character;
        size_t taken = unicode_read(bytes + at, size - at, &character);
        if (!taken)
            break;
        at += taken;
    }
    return at;
}

size_t unicode_count(const char *bytes, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += !continues_a_character(bytes[i]);
    return count;
}

/* The size of the first character if it is white space, else 0. */
static size_t space_size(const char *bytes, size_t size) {
    int32_t character;
    size_t taken = unicode_read(bytes, size, &character);
    if (taken <= 1)
        return character == ' ' || (character >= '\t' && character <= '\r') ? taken : 0;
    return utf8proc_category(character) == UTF8PROC_CATEGORY_ZS ? taken : 0;
}

Span unicode_skip_mark(Span text) {
    return span_starts_with(text, "\uFEFF") ? span_skip(text, strlen("\uFEFF")) : text;
}

Span unicode_trim(const char *bytes, size_t size) {
    for (size_t taken; size && (taken = space_size(bytes, size)); size -= taken)
        bytes += taken;
    while (size) {
        size_t last = unicode_cut(bytes, size, size - 1);
        if (space_size(bytes + last, size - last) != size - last)
            break;
        size = last;
    }
    return (Span){bytes, size};
}

size_t unicode_cut(const char *bytes, size_t size, size_t limit) {
    if (size <= limit)
        return size;
    while (limit && continues_a_character(bytes[limit]))
        limit--;
    return limit;
}

/* Putting a run of marks in order takes quadratic time. */
enum { LONGEST_MAPPED = 2048 };

static char *map(const char *text, int options) {
    utf8proc_uint8_t *mapped = NULL;
    if (strlen(text) <= LONGEST_MAPPED)
        utf8proc_map((const utf8proc_uint8_t *)text, 0, &mapped,
                     (utf8proc_option_t)(options | UTF8PROC_NULLTERM | UTF8PROC_STABLE));
    return mapped ? (char *)mapped : memory_copy_text("");
}

char *unicode_plain(const char *text) {
    return map(text, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK |
                         UTF8PROC_IGNORE | UTF8PROC_LUMP);
}

char *unicode_one_line(const char *text) {
    return map(text, UTF8PROC_COMPOSE | UTF8PROC_STRIPCC);
}

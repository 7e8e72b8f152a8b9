/* Measuring, cutting and normalising UTF-8. All that is known of characters comes from ICU. */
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

static inline Span span_of(const char *text) {
    return (Span){text, strlen(text)};
}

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

/* ICU works in UTF-16. */
void unicode_add_utf16(Buffer *out, const char16_t *units, int32_t count);

bool unicode_is_ascii(const char *text);

/* How many of the first bytes are whole characters of UTF-8 other than NUL. */
size_t unicode_valid_size(const char *bytes, size_t size);

size_t unicode_count(const char *bytes, size_t size);

/* Without the outer white space of any script. */
Span unicode_trim(const char *bytes, size_t size);

/* The greatest size, up to `limit`, at which the text can be cut between characters. */
size_t unicode_cut(const char *bytes, size_t size, size_t limit);

/* In bytes. Putting a run of accents in order takes quadratic time, so this bounds it. */
enum { UNICODE_LONGEST_NAME = 2048 };

/* A copy for the two functions below. It is "" for a text that is longer, or is not UTF-8. */
Buffer unicode_copy_name(Span text);

typedef enum { UNICODE_NFC, UNICODE_NFD, UNICODE_NFKC, UNICODE_NFKD, UNICODE_FOLDED } UnicodeForm;

/* UNICODE_FOLDED is NFKC without letter case or invisible characters. */
void unicode_normalise(Buffer *text, UnicodeForm form);

/* Puts what `replace` gives in the place of each character; 0 leaves it out. */
void unicode_replace(Buffer *text, int32_t (*replace)(int32_t character));

/* Each of these three begins with unicode_copy_name, and the caller frees its result. */

/* Composed, with a space for each tab or line break, and without other control characters. */
char *unicode_one_line(const char *text);
/* In lower case, without accents or ligatures, and with a space for all but letters and digits. */
char *unicode_words(const char *text);
/* For searching and sorting: in lower case, without accents or ligatures, and with every Latin
 * letter spelt in ASCII, as l for ł. */
char *unicode_plain(const char *text);

#endif

#include "api/unicode.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>
#include <unicode/utrans.h>

#include "common/memory.h"

enum { MOST_GROWTH = 18 }; /* the letters of the longest ligature, U+FDFA */

size_t unicode_read(const char *bytes, size_t size, int32_t *character) {
    size_t taken = 0;
    U8_NEXT((const uint8_t *)bytes, taken, size, *character);
    return *character < 0 ? 0 : taken;
}

void unicode_add(Buffer *out, int32_t character) {
    uint8_t bytes[U8_MAX_LENGTH];
    size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, character);
    buffer_add(out, (const char *)bytes, size);
}

void unicode_add_utf16(Buffer *out, const char16_t *units, int32_t count) {
    int32_t size = 0, room = 3 * count; /* bytes for each unit, at most */
    buffer_grow(out, (size_t)room);
    u_strToUTF8(out->data + out->size, room + 1, &size, units, count, &(UErrorCode){0});
    out->size += (size_t)size;
}

bool unicode_is_ascii(const char *text) {
    while (*text && U8_IS_SINGLE(*text))
        text++;
    return !*text;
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
        count += !U8_IS_TRAIL(bytes[i]);
    return count;
}

/* The size of the first character if it is white space, else 0. */
static size_t space_size(const char *bytes, size_t size) {
    int32_t character;
    size_t taken = unicode_read(bytes, size, &character);
    if (taken <= 1)
        return character == ' ' || (character >= '\t' && character <= '\r') ? taken : 0;
    return u_charType(character) == U_SPACE_SEPARATOR ? taken : 0;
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
    while (limit && U8_IS_TRAIL(bytes[limit]))
        limit--;
    return limit;
}

Buffer unicode_copy_name(Span text) {
    bool is_good =
        text.size <= UNICODE_LONGEST_NAME && unicode_valid_size(text.bytes, text.size) == text.size;
    Buffer copy = {0};
    buffer_add(&copy, text.bytes, is_good ? text.size : 0);
    return copy;
}

/* A text as ICU takes it, with room to grow. */
typedef struct {
    UChar *units;
    int32_t count, room;
} Utf16;

static Utf16 utf16_from(const Buffer *text) {
    Utf16 wide = {.room = MOST_GROWTH * (int32_t)text->size};
    wide.units = memory_resize(NULL, (size_t)wide.room * sizeof(UChar));
    u_strFromUTF8(wide.units, wide.room, &wide.count, text->data, (int32_t)text->size,
                  &(UErrorCode){0});
    return wide;
}

/* It takes the place of the text, and is freed. ICU fails here only for want of memory or of its
 * own data, and a name that was half folded must not be stored. */
static void utf16_finish(Utf16 wide, UErrorCode status, Buffer *text) {
    if (U_FAILURE(status))
        abort();
    text->size = 0;
    unicode_add_utf16(text, wide.units, wide.count);
    free(wide.units);
}

void unicode_normalise(Buffer *text, UnicodeForm form) {
    /* ICU opens each of these once, and any thread may use it. */
    static const UNormalizer2 *(*const NORMALISERS[])(UErrorCode *) = {
        [UNICODE_NFC] = unorm2_getNFCInstance,
        [UNICODE_NFD] = unorm2_getNFDInstance,
        [UNICODE_NFKC] = unorm2_getNFKCInstance,
        [UNICODE_NFKD] = unorm2_getNFKDInstance,
        [UNICODE_FOLDED] = unorm2_getNFKCCasefoldInstance};
    if (unicode_is_ascii(text->data)) {
        for (char *at = text->data; form == UNICODE_FOLDED && *at; at++)
            *at = (char)tolower(*at);
        return;
    }
    UErrorCode status = U_ZERO_ERROR;
    Utf16 before = utf16_from(text), after = utf16_from(text);
    after.count = unorm2_normalize(NORMALISERS[form](&status), before.units, before.count,
                                   after.units, after.room, &status);
    free(before.units);
    utf16_finish(after, status, text);
}

void unicode_replace(Buffer *text, int32_t (*replace)(int32_t character)) {
    Buffer replaced = {0};
    buffer_text(&replaced, "");
    for (size_t at = 0; at < text->size;) {
        int32_t character;
        U8_NEXT_OR_FFFD((const uint8_t *)text->data, at, text->size, character);
        character = replace(character);
        if (character)
            unicode_add(&replaced, character);
    }
    buffer_free(text);
    *text = replaced;
}

static int32_t replace_control(int32_t character) {
    if (u_charType(character) != U_CONTROL_CHAR)
        return character;
    return u_isUWhiteSpace(character) ? ' ' : 0;
}

char *unicode_one_line(const char *text) {
    Buffer line = unicode_copy_name(span_of(text));
    /* A cell with a line break in it reads the same whether Windows saved it or not. */
    for (char *at = line.data; (at = strstr(at, "\r\n"));)
        memmove(at, at + 1, line.size-- - (size_t)(at - line.data));
    unicode_replace(&line, replace_control);
    unicode_normalise(&line, UNICODE_NFC);
    return memory_resize(line.data, line.size + 1); /* a class list keeps thousands */
}

static int32_t drop_accent(int32_t character) {
    return U_GET_GC_MASK(character) & U_GC_M_MASK ? 0 : character;
}

static Buffer unaccented(const char *text) {
    Buffer bare = unicode_copy_name(span_of(text));
    unicode_normalise(&bare, UNICODE_NFKD);
    unicode_replace(&bare, drop_accent);
    unicode_normalise(&bare, UNICODE_FOLDED);
    return bare;
}

static int32_t space_between_words(int32_t character) {
    return u_isalnum(character) ? character : ' ';
}

char *unicode_words(const char *text) {
    Buffer words = unaccented(text);
    unicode_replace(&words, space_between_words);
    return words.data;
}

/* A transliterator is slow to open and serves one thread at a time. So there is one, behind a lock,
 * and it is opened for the first text that needs it. */
static void spell_in_ascii(Buffer *text) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static UTransliterator *latin_to_ascii;
    UErrorCode status = U_ZERO_ERROR;
    Utf16 wide = utf16_from(text);
    pthread_mutex_lock(&lock);
    if (!latin_to_ascii)
        latin_to_ascii = utrans_openU(u"Latin-ASCII", -1, UTRANS_FORWARD, NULL, 0, NULL, &status);
    utrans_transUChars(latin_to_ascii, wide.units, &wide.count, wide.room, 0,
                       &(int32_t){wide.count}, &status);
    pthread_mutex_unlock(&lock);
    utf16_finish(wide, status, text);
}

char *unicode_plain(const char *text) {
    Buffer plain = unaccented(text);
    if (!unicode_is_ascii(plain.data)) {
        spell_in_ascii(&plain);
        unicode_normalise(&plain, UNICODE_FOLDED); /* a small capital has become a capital */
    }
    return plain.data;
}

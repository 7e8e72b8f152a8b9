/* Folding changes lengths: ß becomes ss. So text and name are both folded a character at a time,
 * and each folded character remembers where it came from. */
#include "api/name_in_text.h"

#include <stdlib.h>
#include <unicode/uchar.h>

#include "api/names.h"
#include "api/unicode.h"
#include "common/memory.h"

typedef struct {
    int32_t value;
    size_t source_at, folded_at; /* where it begins in each */
} Character;

typedef struct {
    Buffer bytes;
    Character *characters; /* with one more, of value 0, for the end */
    size_t count;
} Folded;

static void add_folded(Buffer *out, int32_t character) {
    if (u_isUWhiteSpace(character)) {
        if (!out->size || out->data[out->size - 1] != ' ')
            buffer_text(out, " ");
        return;
    }
    if (character < 0x80) {
        unicode_add(out, character == '`' ? '\'' : u_tolower(character));
        return;
    }
    Buffer one = {0};
    char folded[NAME_FOLDED_SIZE];
    unicode_add(&one, character);
    if (name_fold(one.data, folded)) {
        one.size = 0;
        buffer_text(&one, folded);
        unicode_normalise(&one, UNICODE_NFD); /* the text may have its accents apart */
        buffer_add(out, one.data, one.size);
    }
    buffer_free(&one);
}

/* It leaves out the characters that fold to nothing, which are those that nobody can see. */
static Folded fold(const char *text) {
    size_t size = strlen(text), at = 0;
    Folded folded = {.characters = memory_new((size + 1) * sizeof(Character))};
    buffer_text(&folded.bytes, "");
    for (int32_t value; at < size;) {
        size_t step = unicode_read(text + at, size - at, &value), before = folded.bytes.size;
        value = step ? value : '?';
        add_folded(&folded.bytes, value);
        if (folded.bytes.size > before)
            folded.characters[folded.count++] = (Character){value, at, before};
        at += step ? step : 1;
    }
    folded.characters[folded.count] = (Character){0, size, folded.bytes.size};
    return folded;
}

static void folded_free(Folded *folded) {
    buffer_free(&folded->bytes);
    free(folded->characters);
}

static bool is_mark(int32_t character) {
    return U_GET_GC_MASK(character) & U_GC_M_MASK;
}

/* Chinese, Japanese and Thai put no spaces around a name, and Korean none after it. */
static bool is_in_a_spaced_word(int32_t character) {
    int kind = u_getIntPropertyValue(character, UCHAR_LINE_BREAK);
    return (u_isalnum(character) || is_mark(character) || character == '_') &&
           kind != U_LB_IDEOGRAPHIC && kind != U_LB_COMPLEX_CONTEXT && kind != U_LB_H2 &&
           kind != U_LB_H3;
}

/* Whether a word may end before the character with that number, and another begin. */
static bool is_boundary(const Folded *text, size_t number) {
    int32_t next = text->characters[number].value;
    return !number ||
           (!is_mark(next) && (!is_in_a_spaced_word(next) ||
                               !is_in_a_spaced_word(text->characters[number - 1].value)));
}

/* If the name begins with that character, the number of the one after it; else 0. */
static size_t find_end(const Folded *text, size_t first, const Buffer *name) {
    size_t start = text->characters[first].folded_at, end = first;
    if (strncmp(text->bytes.data + start, name->data, name->size) != 0 || !is_boundary(text, first))
        return 0;
    while (text->characters[end].folded_at < start + name->size)
        end++;
    return text->characters[end].folded_at == start + name->size && is_boundary(text, end) ? end
                                                                                           : 0;
}

char *name_take_out(const char *text, const char *name) {
    Folded whole = fold(text), wanted = fold(name);
    Buffer out = {0};
    size_t copied = 0;
    for (size_t at = 0; wanted.count && at < whole.count;) {
        size_t end = find_end(&whole, at, &wanted.bytes);
        if (end) {
            buffer_add(&out, text + copied, whole.characters[at].source_at - copied);
            buffer_text(&out, NAME_TAKEN_OUT);
            copied = whole.characters[end].source_at;
        }
        at = end ? end : at + 1;
    }
    if (out.size)
        buffer_text(&out, text + copied);
    folded_free(&whole);
    folded_free(&wanted);
    return out.data;
}

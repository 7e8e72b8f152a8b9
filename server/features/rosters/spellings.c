#include "server/features/rosters/spellings.h"

#include <stdlib.h>
#include <string.h>

#include "api/unicode.h"
#include "common/memory.h"

/* The digits of a whole number, without the zeros in front; empty for any other text. */
static Span digits_of(const char *text) {
    Span digits = {text, strspn(text, "0123456789")};
    const char *rest = text + digits.size;
    bool is_whole = !*rest || (strchr(".,", *rest) && rest[1] && !rest[1 + strspn(rest + 1, "0")]);
    while (digits.size > 1 && *digits.bytes == '0')
        digits = span_skip(digits, 1);
    return is_whole ? digits : (Span){text, 0};
}

static char *finish(Buffer key, const char *text) {
    char *copy = memory_copy_text(key.size ? key.data : text);
    buffer_free(&key);
    return copy;
}

char *spelling_id_key(const char *id) {
    const char *bare = *id == '\'' ? id + 1 : id;
    Span digits = digits_of(bare);
    Buffer key = unicode_copy_name(digits.size ? digits : span_of(bare));
    unicode_normalise(&key, UNICODE_FOLDED);
    return finish(key, id);
}

char *spelling_label_key(const char *label) {
    if (digits_of(label).size)
        return spelling_id_key(label);
    char *words = unicode_words(label);
    Buffer key = {0};
    for (char *rest = words, *word; (word = strsep(&rest, " "));)
        if (*word)
            buffer_format(&key, "%s%s", key.size ? " " : "", word);
    free(words);
    return finish(key, label);
}

static int compare_words(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

char *spelling_sort_words(const char *key) {
    char *copy = memory_copy_text(key), **words = memory_new((strlen(key) + 1) * sizeof(char *));
    size_t count = 0;
    for (char *rest = copy, *word; (word = strsep(&rest, " "));)
        words[count++] = word;
    qsort(words, count, sizeof *words, compare_words);
    Buffer sorted = {0};
    for (size_t i = 0; i < count; i++)
        buffer_format(&sorted, "%s%s", i ? " " : "", words[i]);
    free(words);
    free(copy);
    return finish(sorted, key);
}

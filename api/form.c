#include "api/form.h"

#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>

#include "api/wording.h"
#include "common/memory.h"

typedef struct {
    Span key, value; /* the value has no bytes if the pair has no "=" */
} Pair;

/* Takes the next pair from `rest`, skipping empty ones. */
static bool next_pair(Span *rest, Pair *pair) {
    while (rest->size && rest->bytes[0] == '&')
        *rest = span_skip(*rest, 1);
    if (!rest->size)
        return false;
    const char *start = rest->bytes;
    const char *ampersand = memchr(start, '&', rest->size);
    size_t size = ampersand ? (size_t)(ampersand - start) : rest->size;
    const char *equals = memchr(start, '=', size);
    *pair = (Pair){.key = {start, equals ? (size_t)(equals - start) : size}};
    if (equals)
        pair->value = (Span){equals + 1, size - pair->key.size - 1};
    *rest = span_skip(*rest, size);
    return true;
}

static bool fits_in_a_key(char byte) {
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80 || strchr("_.-%+[]", byte);
}

static const char *find_pair_fault(Pair pair) {
    if (!pair.key.size || !pair.value.bytes)
        return pair.key.bytes;
    for (size_t i = 0; i < pair.key.size; i++)
        if (!fits_in_a_key(pair.key.bytes[i]))
            return pair.key.bytes;
    /* Otherwise pairs written one to a line would all end up in the first value. */
    return memchr(pair.value.bytes, '\n', pair.value.size);
}

const char *form_find_fault(Span body) {
    if (body.size && body.bytes[0] == '&')
        return body.bytes;
    const char *fault = NULL;
    for (Pair pair; !fault && next_pair(&body, &pair);)
        fault = find_pair_fault(pair);
    return fault;
}

bool form_unescape(Span escaped, Escapes escapes, char *text, size_t text_size) {
    size_t size = 0;
    while (escaped.size && size + 1 < text_size) {
        unsigned char byte = (unsigned char)*escaped.bytes;
        bool is_escape = byte == '%' && escaped.size >= strlen("%XX") &&
                         sodium_hex2bin(&byte, 1, escaped.bytes + 1, 2, NULL, NULL, NULL) == 0;
        if (!is_escape && byte == '%' && escapes == ESCAPES_OF_A_PATH)
            return false;
        if (!is_escape && byte == '+' && escapes == ESCAPES_OF_A_FORM)
            byte = ' ';
        text[size++] = (char)byte;
        escaped = span_skip(escaped, is_escape ? strlen("%XX") : 1);
    }
    text[size] = '\0';
    return !escaped.size && unicode_valid_size(text, size) == size;
}

static bool refuse_value_and_group(const char *key, Problem *problem) {
    return problem_field(problem, key,
                         "%s is given both as a value and as a group of dotted keys. Keep one.",
                         wording_quote(key).text);
}

/* A dot with nothing on one side of it separates nothing, and so stays in the name. */
bool form_insert(json_t *group, char *key, json_t *value, Problem *problem) {
    char *name = key, *dot;
    for (int depth = 1; (dot = strchr(name, '.')) && dot > name && dot[1]; depth++) {
        if (depth == INPUT_MAX_DEPTH)
            return problem_field(problem, key, "%s has too many dots: a key has at most %d parts.",
                                 wording_quote(key).text, INPUT_MAX_DEPTH);
        *dot = '\0';
        if (!json_object_get(group, name))
            json_object_set_new(group, name, json_object());
        group = json_object_get(group, name);
        if (!json_is_object(group))
            return refuse_value_and_group(key, problem);
        *dot = '.';
        name = dot + 1;
    }
    const json_t *earlier = json_object_get(group, name);
    if (json_is_object(earlier))
        return refuse_value_and_group(key, problem);
    if (earlier)
        return problem_field(problem, key,
                             "%s is given twice. Give it once; a list takes commas, as in a,b.",
                             wording_quote(key).text);
    json_object_set(group, name, value);
    return true;
}

static bool read_pair(json_t *object, Pair pair, bool is_query, char *scratch, Problem *problem) {
    char *key = scratch, *text = scratch + pair.key.size + 1;
    if (!form_unescape(pair.key, ESCAPES_OF_A_FORM, key, pair.key.size + 1) ||
        !form_unescape(pair.value, ESCAPES_OF_A_FORM, text, pair.value.size + 1))
        return problem_field(problem, key,
                             "%s holds a NUL or bytes that are not UTF-8. Escape text as UTF-8, "
                             "as %%C3%%A9 for \u00e9, and a percent sign as %%25.",
                             wording_quote(key).text);
    if (!pair.value.bytes)
        return form_insert(object, key, json_true(), problem);
    json_auto_t *value = is_query && !*text ? json_null() : json_string_nocheck(text);
    return form_insert(object, key, value, problem);
}

json_t *form_read(Span text, bool is_query, Problem *problem) {
    json_auto_t *object = json_object();
    char *scratch = memory_new(text.size + 2); /* for a key and a value, each with its NUL */
    bool ok = true;
    for (Pair pair; ok && next_pair(&text, &pair);)
        ok = read_pair(object, pair, is_query, scratch, problem);
    free(scratch);
    return ok ? json_incref(object) : NULL;
}

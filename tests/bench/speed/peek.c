#include "tests/bench/speed/peek.h"

#include <string.h>

#include "tests/bench/speed/fatal.h"

static const char *find_value(const char *json, const char *name) {
    char key[PEEK_TEXT_SIZE];
    char *end = stpcpy(stpcpy(stpcpy(key, "\""), name), "\":");
    const char *found = strstr(json, key);
    if (!found)
        fatal("an answer has no %s: %.400s", name, json);
    return found + (end - key);
}

static Text read_text(const char *value) {
    Text text = {""};
    size_t length = *value == '"' ? strcspn(value + 1, "\"") : 0;
    if (length >= sizeof text.text)
        fatal("a text is too long: %.100s", value);
    memcpy(text.text, value + 1, length);
    return text;
}

long peek_number(const char *json, const char *name) {
    return strtol(find_value(json, name), NULL, 10);
}

Text peek_text(const char *json, const char *name) {
    return read_text(find_value(json, name));
}

Text peek_any_move(const char *json, Random *random) {
    const char *list = find_value(json, "legal_moves"), *chosen = list + 1;
    uint32_t seen = 1;
    for (const char *at = list; *at && *at != ']'; at++)
        if (*at == ',' && random_below(random, ++seen) == 0)
            chosen = at + 1;
    return read_text(chosen);
}

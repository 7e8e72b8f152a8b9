/* The stored form of options. */
#include <string.h>

#include "rules/games/text.h"
#include "rules/options.h"

enum { MOST_PAIRS = 5 };

static int count_words(const GameOption *option) {
    return option->kind == OPTION_SHUFFLE ? option->word_count : 1;
}

static bool is_written_in_pairs(const GameOption *option, const GameOptions *options) {
    int changes = 0;
    for (int key = 0; key < option->key_count; key++)
        changes += options_mapped(option, options, key) != key;
    return changes <= MOST_PAIRS;
}

static void format_map(const GameOption *option, const GameOptions *options, TextBuffer *buffer) {
    bool in_pairs = is_written_in_pairs(option, options);
    for (int key = 0, written = 0; key < option->key_count; key++) {
        int word = options_mapped(option, options, key);
        if (in_pairs && word == key)
            continue;
        text_add(buffer, written++ ? "," : "");
        if (in_pairs)
            text_append(buffer, "%s:", option->words[key].id);
        text_add(buffer, option->words[word].id);
    }
}

static void format_value(const GameOption *option, const GameOptions *options, TextBuffer *buffer) {
    const int16_t *slots = &options->slots[option->slot];
    if (option->kind == OPTION_MAP) {
        format_map(option, options, buffer);
        return;
    }
    if (option->kind == OPTION_NUMBER) {
        text_append(buffer, "%d", slots[0]);
        return;
    }
    for (int i = 0; i < count_words(option); i++) {
        text_add(buffer, i ? "," : "");
        text_add(buffer, option->words[slots[i]].id);
    }
}

void options_format(const Game *game, const GameOptions *options, char text[OPTIONS_TEXT_SIZE]) {
    TextBuffer buffer = text_begin(text, OPTIONS_TEXT_SIZE);
    for (int i = 0; i < game->option_count; i++) {
        const GameOption *option = &game->options[i];
        if (options_is_unshuffled(option, options) ||
            (option->is_variant && options_is_default(option, options)))
            continue;
        text_add(&buffer, buffer.length ? " " : "");
        text_add(&buffer, option->name);
        text_add(&buffer, "=");
        format_value(option, options, &buffer);
    }
}

static bool read_number(const GameOption *option, const char **cursor, int16_t *slot) {
    const char *digits = *cursor;
    int value = 0;
    while (**cursor >= '0' && **cursor <= '9' && value <= option->max)
        value = value * 10 + (*(*cursor)++ - '0');
    bool is_padded = digits[0] == '0' && *cursor > digits + 1;
    *slot = (int16_t)value;
    return *cursor > digits && !is_padded &&
           (value == option->fallback || (value >= option->min && value <= option->max));
}

/* Stored text holds ids only, so aliases are not looked at. */
static int read_word(const GameOption *option, const char **cursor) {
    const char *end = *cursor + strcspn(*cursor, ",: ");
    for (int i = 0; i < option->word_count; i++) {
        const char *rest = *cursor;
        if (text_skip(&rest, option->words[i].id) && rest == end) {
            *cursor = end;
            return i;
        }
    }
    return -1;
}

static bool read_words(const GameOption *option, const char **cursor, int16_t *slots) {
    for (int i = 0; i < count_words(option); i++) {
        if (i > 0 && !text_skip(cursor, ","))
            return false;
        slots[i] = (int16_t)read_word(option, cursor);
        if (slots[i] < 0)
            return false;
        for (int earlier = 0; earlier < i; earlier++)
            if (slots[earlier] == slots[i])
                return false;
    }
    return true;
}

static bool read_map(const GameOption *option, const char **cursor, GameOptions *options) {
    bool in_pairs = (*cursor)[strcspn(*cursor, ",: ")] == ':';
    int last = -1;
    do {
        int key = in_pairs ? read_word(option, cursor) : last + 1;
        if (key <= last || key >= option->key_count || (in_pairs && !text_skip(cursor, ":")))
            return false;
        int word = read_word(option, cursor);
        if (word < 0 || (in_pairs && word == key))
            return false;
        options_map(option, options, key, word);
        last = key;
    } while (text_skip(cursor, ","));
    return in_pairs == is_written_in_pairs(option, options) &&
           (in_pairs || last == option->key_count - 1);
}

static bool read_value(const GameOption *option, const char **cursor, GameOptions *options) {
    int16_t *slots = &options->slots[option->slot];
    if (option->kind == OPTION_MAP)
        return read_map(option, cursor, options);
    return option->kind == OPTION_NUMBER ? read_number(option, cursor, slots)
                                         : read_words(option, cursor, slots);
}

static bool skip_name(const GameOption *option, const char **cursor, bool is_first) {
    const char *rest = *cursor;
    if (!text_skip(&rest, is_first ? "" : " ") || !text_skip(&rest, option->name) ||
        !text_skip(&rest, "="))
        return false;
    *cursor = rest;
    return true;
}

bool options_parse(const Game *game, const char *text, GameOptions *options) {
    GameOptions parsed = options_default(game);
    const char *cursor = text;
    for (int i = 0; i < game->option_count; i++) {
        const GameOption *option = &game->options[i];
        if (skip_name(option, &cursor, cursor == text) && !read_value(option, &cursor, &parsed))
            return false;
    }
    if (*cursor)
        return false;
    *options = parsed;
    return true;
}

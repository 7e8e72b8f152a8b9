#include "rules/options.h"

#include <string.h>

#include "rules/games/text.h"

static int count_slots(const GameOption *option) {
    return option->kind == OPTION_SHUFFLE ? option->word_count : 1;
}

GameOptions options_default(const Game *game) {
    GameOptions options = {0};
    for (int i = 0; i < game->option_count; i++) {
        const GameOption *option = &game->options[i];
        int value = option->kind == OPTION_SHUFFLE ? OPTIONS_UNSHUFFLED : option->fallback;
        for (int slot = 0; slot < count_slots(option); slot++)
            options.slots[option->slot + slot] = (int16_t)value;
    }
    return options;
}

bool options_is_unshuffled(const GameOption *option, const GameOptions *options) {
    return option->kind == OPTION_SHUFFLE && options->slots[option->slot] == OPTIONS_UNSHUFFLED;
}

bool options_fix_a_shuffle(const Game *game, const GameOptions *options) {
    for (int i = 0; i < game->option_count; i++) {
        const GameOption *option = &game->options[i];
        if (option->kind == OPTION_SHUFFLE && !options_is_unshuffled(option, options))
            return true;
    }
    return false;
}

/* Fisher-Yates, inside out: each sequence of draws gives a different order. */
static void shuffle(int16_t *slots, int count, OptionsDraw draw, void *context) {
    slots[0] = 0;
    for (int i = 1; i < count; i++) {
        uint32_t place = draw(context, (uint32_t)i + 1);
        slots[i] = slots[place];
        slots[place] = (int16_t)i;
    }
}

void options_complete(const Game *game, GameOptions *options, OptionsDraw draw, void *context) {
    for (int i = 0; i < game->option_count; i++) {
        const GameOption *option = &game->options[i];
        if (options_is_unshuffled(option, options))
            shuffle(&options->slots[option->slot], option->word_count, draw, context);
    }
}

int options_find_word(const GameOption *option, const char *text) {
    for (int i = 0; i < option->word_count; i++)
        if (game_word_matches(&option->words[i], text))
            return i;
    return -1;
}

static void format_value(const GameOption *option, const int16_t *slots, TextBuffer *buffer) {
    if (option->kind == OPTION_NUMBER) {
        text_append(buffer, "%d", slots[0]);
        return;
    }
    for (int i = 0; i < count_slots(option); i++) {
        text_add(buffer, i ? "," : "");
        text_add(buffer, option->words[slots[i]].id);
    }
}

void options_format(const Game *game, const GameOptions *options, char text[OPTIONS_TEXT_SIZE]) {
    TextBuffer buffer = text_begin(text, OPTIONS_TEXT_SIZE);
    for (int i = 0; i < game->option_count; i++) {
        const GameOption *option = &game->options[i];
        if (options_is_unshuffled(option, options))
            continue;
        text_add(&buffer, buffer.length ? " " : "");
        text_add(&buffer, option->name);
        text_add(&buffer, "=");
        format_value(option, &options->slots[option->slot], &buffer);
    }
}

static bool read_number(const GameOption *option, const char **cursor, int16_t *slot) {
    const char *digits = *cursor;
    int value = 0;
    while (**cursor >= '0' && **cursor <= '9' && value <= option->max)
        value = value * 10 + (*(*cursor)++ - '0');
    bool is_padded = digits[0] == '0' && *cursor > digits + 1;
    *slot = (int16_t)value;
    return *cursor > digits && !is_padded && value >= option->min && value <= option->max;
}

/* Stored text holds ids only, so aliases are not looked at. */
static int read_word(const GameOption *option, const char **cursor) {
    const char *end = *cursor + strcspn(*cursor, ", ");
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
    for (int i = 0; i < count_slots(option); i++) {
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

static bool read_value(const GameOption *option, const char **cursor, int16_t *slots) {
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
        if (skip_name(option, &cursor, cursor == text) &&
            !read_value(option, &cursor, &parsed.slots[option->slot]))
            return false;
    }
    if (*cursor)
        return false;
    *options = parsed;
    return true;
}

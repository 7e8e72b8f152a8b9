#include "rules/options.h"

/* A map packs three keys into a slot. A key has 0 if it maps to itself, or else its word + 1. So
 * a map that changes nothing is all zeroes, and equals its `fallback` as other options do. */
enum { KEY_BITS = 4, KEY_MASK = (1 << KEY_BITS) - 1, KEYS_PER_SLOT = 3 };

static int count_slots(const GameOption *option) {
    if (option->kind == OPTION_MAP)
        return (option->key_count + KEYS_PER_SLOT - 1) / KEYS_PER_SLOT;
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

const GameOption *options_find_kind(const Game *game, GameOptionKind kind) {
    for (int i = 0; i < game->option_count; i++)
        if (game->options[i].kind == kind)
            return &game->options[i];
    return NULL;
}

int options_mapped(const GameOption *option, const GameOptions *options, int key) {
    int slot = options->slots[option->slot + key / KEYS_PER_SLOT];
    int stored = slot >> (key % KEYS_PER_SLOT * KEY_BITS) & KEY_MASK;
    return stored ? stored - 1 : key;
}

void options_map(const GameOption *option, GameOptions *options, int key, int word) {
    int16_t *slot = &options->slots[option->slot + key / KEYS_PER_SLOT];
    int shift = key % KEYS_PER_SLOT * KEY_BITS, stored = word == key ? 0 : word + 1;
    *slot = (int16_t)((*slot & ~(KEY_MASK << shift)) | stored << shift);
}

bool options_is_default(const GameOption *option, const GameOptions *options) {
    if (option->kind == OPTION_SHUFFLE)
        return options_is_unshuffled(option, options);
    for (int i = 0; i < count_slots(option); i++)
        if (options->slots[option->slot + i] != option->fallback)
            return false;
    return true;
}

const GameOption *options_find_variant(const Game *game, const GameOptions *options) {
    for (int i = 0; i < game->option_count; i++)
        if (game->options[i].is_variant && !options_is_default(&game->options[i], options))
            return &game->options[i];
    return NULL;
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

#include "server/lab/study.h"

#include <stdlib.h>

#include "rules/options.h"

static void add_phrase(Buffer *name, const char *subject, const char *link, const char *value) {
    buffer_format(name, "%s%s%s%s", name->size ? ", " : "", subject, link, value);
}

static void name_option(const GameOption *option, const GameOptions *options, Buffer *name) {
    int value = options->slots[option->slot];
    if (option->kind == OPTION_NUMBER) {
        add_phrase(name, option->name, "=", "");
        buffer_integer(name, value);
    } else if (option->kind == OPTION_CHOICE) {
        add_phrase(name, option->name, "=", option->words[value].id);
    } else if (option->kind == OPTION_SHUFFLE) {
        add_phrase(name, "fixed", " ", option->name);
    }
    for (int key = 0; key < option->key_count; key++) {
        int word = options_mapped(option, options, key);
        if (word != key)
            add_phrase(name, option->words[key].id, word < option->key_count ? " as " : " ",
                       option->words[word].id);
    }
}

void study_add_variant(Study *study, const GameOptions *options) {
    Buffer name = {0};
    for (int i = 0; i < study->game->option_count; i++)
        if (!options_is_default(&study->game->options[i], options))
            name_option(&study->game->options[i], options, &name);
    buffer_text(&name, name.size ? "" : "printed game");
    Variant *variant = &study->variants[study->variant_count++];
    variant->options = *options;
    variant->name = name.data;
}

const GameOption *study_pieces(const Study *study) {
    return study->game->piece_set_off ? options_find_kind(study->game, OPTION_SHUFFLE) : NULL;
}

void study_keep_variants(Study *study, int count) {
    while (study->variant_count > count) {
        Variant *variant = &study->variants[--study->variant_count];
        for (int plies = 0; plies <= GAME_MAX_PLIES; plies++)
            free(variant->first_of_length[plies].moves);
        for (int i = 0; i < variant->loop_kinds; i++) {
            free(variant->loops[i].name);
            free(variant->loops[i].example.moves);
        }
        free(variant->loops);
        free(variant->comeback.moves);
        free(variant->name);
        if (study->reference == variant)
            study->reference = study->variants;
    }
}

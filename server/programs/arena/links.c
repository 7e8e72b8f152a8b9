#include "server/programs/arena/links.h"

#include <stdlib.h>

#include "common/buffer.h"
#include "common/memory.h"
#include "rules/options.h"

/* As "tiles=veil,fate&", or for a map "effects.veil=blank&". */
static void add_option(Buffer *url, const GameOption *option, const GameOptions *options) {
    const int16_t *slots = &options->slots[option->slot];
    if (option->kind == OPTION_MAP) {
        for (int key = 0; key < option->key_count; key++) {
            int word = options_mapped(option, options, key);
            if (word != key)
                buffer_format(url, "%s.%s=%s&", option->name, option->words[key].id,
                              option->words[word].id);
        }
    } else if (option->kind == OPTION_NUMBER) {
        buffer_format(url, "%s=%d&", option->name, *slots);
    } else {
        int count = option->kind == OPTION_SHUFFLE ? option->word_count : 1;
        buffer_format(url, "%s=", option->name);
        for (int i = 0; i < count; i++)
            buffer_format(url, "%s%s", option->words[slots[i]].id, i + 1 < count ? "," : "&");
    }
}

void links_add(Links *links, const char *site, const MatchRecord *game, Side side) {
    const Match *match = &game->match;
    Buffer url = {0};
    buffer_format(&url, "%s%s/#/board/%s?", strstr(site, "://") ? "" : "http://", site,
                  match->game->word.id);
    for (int i = 0; i < match->game->option_count; i++) {
        const GameOption *option = &match->game->options[i];
        if (option->kind == OPTION_SHUFFLE || !options_is_default(option, &match->options))
            add_option(&url, option, &match->options);
    }
    buffer_text(&url, "moves=");
    for (const char *c = game->moves; *c; c++)
        buffer_add(&url, *c == ' ' ? "," : c, 1);
    links->items = memory_resize(links->items, (size_t)(links->count + 1) * sizeof(GameLink));
    links->items[links->count++] = (GameLink){game->seq, side, url.data};
}

void links_free(Links *links) {
    for (long i = 0; i < links->count; i++)
        free(links->items[i].url);
    free(links->items);
}

#include "server/programs/board_link.h"

#include "common/buffer.h"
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

char *board_link(const char *site, const Game *game, const GameOptions *options, const char *moves,
                 int ply) {
    Buffer url = {0};
    buffer_format(&url, "%s%s", strstr(site, "://") ? "" : "http://", site);
    buffer_format(&url, "%s#/board/%s?", url.data[url.size - 1] == '/' ? "" : "/", game->word.id);
    for (int i = 0; i < game->option_count; i++)
        if (!options_is_default(&game->options[i], options))
            add_option(&url, &game->options[i], options);
    buffer_text(&url, *moves ? "moves=" : "");
    for (const char *c = moves; *c; c++)
        buffer_add(&url, *c == ' ' ? "," : c, 1);
    if (ply != BOARD_LINK_AT_END)
        buffer_format(&url, "%sply=%d", *moves ? "&" : "", ply);
    return url.data;
}

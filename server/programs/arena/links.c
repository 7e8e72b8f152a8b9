#include "server/programs/arena/links.h"

#include <stdlib.h>

#include "common/memory.h"
#include "server/programs/board_link.h"

void links_add(Links *links, const char *site, const MatchRecord *game, Side side) {
    char *url =
        board_link(site, game->match.game, &game->match.options, game->moves, BOARD_LINK_AT_END);
    links->items = memory_resize(links->items, (size_t)(links->count + 1) * sizeof(GameLink));
    links->items[links->count++] = (GameLink){game->seq, side, url};
}

void links_free(Links *links) {
    for (long i = 0; i < links->count; i++)
        free(links->items[i].url);
    free(links->items);
}

/* An address that opens a game on a site's free board. It holds the whole game, so the site need
 * never have heard of it. server/web/match/free_board.js reads it. */
#ifndef MORPION_SERVER_PROGRAMS_BOARD_LINK_H
#define MORPION_SERVER_PROGRAMS_BOARD_LINK_H

#include "rules/game.h"

enum { BOARD_LINK_AT_END = -1 };

/* `moves` are separated by spaces, and `ply` is the position to show. The caller frees it. */
char *board_link(const char *site, const Game *game, const GameOptions *options, const char *moves,
                 int ply);

#endif

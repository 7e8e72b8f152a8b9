/* A series of games between two players, in pairs that share an opening. */
#ifndef MORPION_SERVER_TOOLS_ARENA_CONTEST_H
#define MORPION_SERVER_TOOLS_ARENA_CONTEST_H

#include "server/tools/arena/tally.h"

enum { CONTEST_MAX_OPENING = 8 };

typedef struct {
    const Game *game;
    GameOptions options; /* a shuffle that is still to be drawn is drawn for each pair */
    long games, opening_plies, seed;
    Player players[2];
    Tally tally;
} Contest;

/* False, after saying why, if a program fails before it has a move of its own to make. */
bool contest_run(Contest *contest);

#endif

/* One contestant, and the time that it has spent. */
#ifndef MORPION_SERVER_TOOLS_ARENA_PLAYER_H
#define MORPION_SERVER_TOOLS_ARENA_PLAYER_H

#include <time.h>

#include "rules/engine/engine.h"
#include "server/bot/program.h"

typedef enum {
    PLAYER_LEVEL,
    PLAYER_SEARCH,
    PLAYER_NODES,
    PLAYER_BASELINE,
    PLAYER_RANDOM,
    PLAYER_PROGRAM,
} PlayerKind;

typedef struct {
    char *name; /* as on the command line */
    PlayerKind kind;
    long amount; /* the level, milliseconds or nodes */
    clockid_t clock;
    Engine *engine;
    Program program;
    long moves;
    double total_ms, longest_ms;
    uint64_t nodes;
} Player;

typedef struct {
    const Game *game;
    GameState state;
    int ply;
    GameMove last_move; /* once `ply` is above 0 */
} Board;

/* Returns NULL, or what is wrong with `name`. */
const char *player_open(Player *player, char *name, const Game *game, clockid_t clock);
void player_close(Player *player);

/* Only a program can fail in these three, and `program.error` then says how. */
ProgramStatus player_begin_game(Player *player);
ProgramStatus player_force(Player *player, const Board *board, GameMove move);
ProgramStatus player_choose(Player *player, const Board *board, uint64_t seed, GameMove *move);
void player_end_game(Player *player);

#endif

/* One game of the computer against itself, and what is noted of it. */
#ifndef MORPION_SERVER_LAB_PLAYOUT_H
#define MORPION_SERVER_LAB_PLAYOUT_H

#include <stdatomic.h>

#include "rules/engine/engine.h"

enum { LAB_MAX_PIECES = GAME_OPTION_SLOTS };

/* It decides the whole game. */
typedef struct {
    const Game *game;
    GameOptions options; /* a shuffle that is open is drawn from the seed */
    int levels[2];       /* by side */
    uint64_t seed;
} Setup;

/* The moves by which a game came back most quickly to the position that it had most often. */
typedef struct {
    int16_t plies; /* 0 unless some position came three times */
    int16_t from_ply;
    uint16_t pieces; /* those that the moves set off, a bit each */
    bool is_passing; /* no move of it changes anything but the turn */
} Loop;

typedef struct {
    int16_t landings;
    int16_t points;   /* the mover's, on that ply */
    int16_t conceded; /* the other side's, on that ply and in reply */
} PieceTally;

typedef struct {
    GameOptions options;
    GameResult result;
    uint64_t digest; /* of the layout and the moves */
    int16_t plies, lead_changes;
    int16_t deficit; /* the most by which the winner trailed */
    Loop loop;
    PieceTally pieces[LAB_MAX_PIECES];
} Playout;

/* What one thread plays with. */
typedef struct {
    Engine *engines[2]; /* by side, so that neither learns from the other's search */
    const atomic_bool *is_halted;
    GameMove moves[GAME_MAX_PLIES]; /* of the latest game */
} Players;

void players_begin(Players *players, const atomic_bool *is_halted);
void players_free(Players *players);

GameOptions playout_options(const Setup *setup);
/* The result means nothing if the players were halted. */
Playout playout_run(Players *players, const Setup *setup);

/* From 0 to 1. */
double playout_score(const Playout *playout, Side side);
bool playout_met_a_limit(const Playout *playout);

#endif

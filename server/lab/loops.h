/* Finding where a game goes round in circles, and naming it. */
#ifndef MORPION_SERVER_LAB_LOOPS_H
#define MORPION_SERVER_LAB_LOOPS_H

#include "common/buffer.h"
#include "rules/game.h"

/* The moves by which a game came back most quickly to the position that it had most often. */
typedef struct {
    int16_t plies; /* 0 unless some position came three times */
    int16_t from_ply;
    uint16_t pieces; /* those that the moves set off, a bit each */
    bool is_passing; /* no move of it changes anything but the turn */
} Loop;

typedef struct {
    uint64_t positions[GAME_MAX_PLIES + 1]; /* their digests, by ply */
    int16_t pieces[GAME_MAX_PLIES];         /* what each move set off, or -1 */
} Trail;

/* Of what the players see, which leaves out the counting of plies. */
uint64_t loops_digest(const Game *game, const GameState *state);

Loop loops_find(const Trail *trail, int plies);

/* Whether the two have one name. */
bool loops_are_alike(Loop first, Loop second);
/* As "both sides pass on gravity", or "4 plies over gravity and satellite". */
void loops_name(const Game *game, Loop loop, Buffer *out);

#endif

/* Games, their options and their positions on the wire. */
#ifndef MORPION_API_GAME_VIEW_H
#define MORPION_API_GAME_VIEW_H

#include <jansson.h>

#include "api/problem.h"
#include "rules/game.h"

/* Reads a request's `options`, which may be NULL. Shuffles that it leaves out stay undrawn.
 * After a refusal the options are half read, and of no use. */
bool game_options_read(const Game *game, const json_t *given, GameOptions *options,
                       Problem *problem);
/* The same, but what it leaves out stays as it is. */
bool game_options_change(const Game *game, const json_t *given, GameOptions *options,
                         Problem *problem);

/* Each writes one member. */
void game_emit_options(Buffer *out, const Game *game,
                       const GameOptions *options); /* undrawn: null */
void game_emit_state(Buffer *out, const Game *game, const GameState *state);
void game_emit_legal_moves(Buffer *out, const Game *game, const GameState *state);
void game_emit_result(Buffer *out, GameResult result); /* null without a reason */

/* One item of the list of games: its id, name, aliases, and each option's values and default. */
void game_emit(Buffer *out, const Game *game);

#endif

/* The gist of a position: all that the choice of a move there chiefly depends on. Positions with
 * equal gists get much the same advice, though their moves so far, their options and their scores
 * may differ. A gist is only for comparing, byte by byte, with another of the same game. */
#ifndef MORPION_RULES_ENGINE_GIST_H
#define MORPION_RULES_ENGINE_GIST_H

#include "rules/game.h"

/* In how many ways the board can be turned or reflected without changing the rules. */
int gist_symmetries(const Game *game);
/* `symmetry` is below that number, and 0 leaves the board as it is. */
GameState gist_of(const Game *game, const GameState *state, int symmetry);

#endif

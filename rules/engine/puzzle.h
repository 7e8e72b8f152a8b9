/* What makes a position a puzzle, and the lines that solve it. The *solver* is the side to move.
 *
 *  - The solver wins by force in exactly `plies`, and no fewer.
 *  - Only one first move does. Two moves that lead to the same position count as two.
 *  - After any other first move, the defender can force a draw or a win. So none of them is
 *    just a slower win. In a puzzle of 5 plies, the same holds of the solver's second move.
 *  - The solver has at least four first moves, and the defender at least two replies to the right
 *    one. */
#ifndef MORPION_RULES_ENGINE_PUZZLE_H
#define MORPION_RULES_ENGINE_PUZZLE_H

#include "rules/engine/proof.h"

enum { PUZZLE_MIN_PLIES = 3, PUZZLE_MAX_PLIES = 9, PUZZLE_MAX_LINES = 24 };

typedef struct {
    GameMove moves[PUZZLE_MAX_PLIES];
} PuzzleLine;

/* Every way to win in time against the most stubborn defence, which has one reply to each move. So
 * all lines are `plies` long, and two of them can part only at a move of the solver's. */
typedef struct {
    int plies, count;
    PuzzleLine lines[PUZZLE_MAX_LINES];
} PuzzleSolution;

/* False if the position is no puzzle of that many plies, which is odd; or if the proof is too long.
 */
bool puzzle_prove(Prover *prover, const Game *game, const GameState *state, Side solver, int plies,
                  PuzzleSolution *solution);

typedef enum { PUZZLE_CONTINUE, PUZZLE_SOLVED, PUZZLE_WRONG } PuzzleStatus;

/* Judges the last of `count` moves of both sides, which is the solver's. With PUZZLE_CONTINUE, it
 * adds the reply to them. */
PuzzleStatus puzzle_judge(const PuzzleSolution *solution, PuzzleLine *played, int count);

#endif

/* Finding puzzles in games that the engine plays against itself. */
#ifndef MORPION_RULES_ENGINE_PUZZLE_FINDER_H
#define MORPION_RULES_ENGINE_PUZZLE_FINDER_H

#include "rules/engine/engine.h"
#include "rules/engine/puzzle.h"
#include "rules/random.h"

enum { PUZZLE_MAX_MOVES = 200 }; /* that lead to its position */

typedef struct {
    GameOptions options; /* the defaults, with a shuffle drawn */
    int move_count;
    GameMove moves[PUZZLE_MAX_MOVES];
    PuzzleSolution solution;
} FoundPuzzle;

typedef struct {
    const Game *game;
    int plies;
    Engine *engine;
    Prover *prover;
    Random random;
} PuzzleFinder;

/* Plays one game, and says whether it has found a puzzle there. Its limits count positions and not
 * time. So from a new engine and the same seed, the same calls find the same on any machine. */
bool puzzle_find_in_a_game(PuzzleFinder *finder, FoundPuzzle *puzzle);

#endif

/* Proving what a side can force, in any game. Unlike the searches that choose moves, this guesses
 * nothing and skips nothing, and its table holds whole positions. So each answer is exact. */
#ifndef MORPION_RULES_ENGINE_PROOF_H
#define MORPION_RULES_ENGINE_PROOF_H

#include "rules/game.h"

/* One thread's working memory: prover_size() zeroed bytes from malloc. */
typedef struct Prover Prover;
size_t prover_size(void);

/* It gives up as soon as this says so, which it asks many times a millisecond. */
void prover_watch(Prover *prover, bool (*must_stop)(void *context), void *context);

/* The questions that follow are about this game, and may look at so many positions between them. */
void prover_begin(Prover *prover, const Game *game, int64_t most_positions);
/* Once this is so, the answers since prover_begin mean nothing. */
bool prover_has_given_up(const Prover *prover);

typedef struct {
    Side side;
    bool draw_will_do;
} Goal;

/* Whether the goal's side can make the game end as it wants within `plies`, whatever the other
 * does. `turn` is the side to move, and `plies` is below 255. */
bool prover_can_force(Prover *prover, const GameState *state, Side turn, Goal goal, int plies);

#endif

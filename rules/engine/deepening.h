/* Iterative deepening over the moves of a position, for an alpha-beta search on whole numbers. */
#ifndef MORPION_RULES_ENGINE_DEEPENING_H
#define MORPION_RULES_ENGINE_DEEPENING_H

#include "rules/engine/searcher.h"

/* A win n plies away scores DEEPENING_WIN - n. Estimates stay well below DEEPENING_PROVEN. */
enum { DEEPENING_WIN = 30000, DEEPENING_PROVEN = 28000, DEEPENING_MAX_DEPTH = 60 };

typedef struct Deepening Deepening;
struct Deepening {
    /* The mover's score for `move`, with `depth` counting the move itself. A score outside the
     * window is only a bound, and none counts once `is_stopped`. */
    int (*score_move)(Deepening *, GameMove move, int depth, int alpha, int beta);
    const SearchLimits *limits;
    double logit; /* the estimate at which the odds of winning are e to 1 */
    uint64_t nodes;
    bool has_guessed; /* set by score_move when it leaves a line before the game's end */
    bool may_stop, is_stopped;
};

static inline bool deepening_is_proven(int score) {
    return score >= DEEPENING_PROVEN || score <= -DEEPENING_PROVEN;
}

void deepening_check_limits(Deepening *deepening);

static inline void deepening_count_node(Deepening *deepening) {
    if (++deepening->nodes % 256 == 0)
        deepening_check_limits(deepening);
}

void deepening_run(Deepening *deepening, const Game *game, const GameState *state,
                   EngineAnalysis *result);

#endif

/* Tempest's yardstick: plain iterative-deepening alpha-beta on the score. It shares the engine's
 * move generator and root (random tie-breaks, the best move so far first), and nothing else. */
#ifndef MORPION_SERVER_ARENA_BASELINE_H
#define MORPION_SERVER_ARENA_BASELINE_H

#include "rules/engine/searcher.h"

void baseline_search(const GameState *state, const SearchLimits *limits, EngineAnalysis *result);

#endif

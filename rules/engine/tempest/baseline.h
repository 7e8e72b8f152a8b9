/* Tempest's yardstick: plain iterative-deepening alpha-beta on the score. It shares the engine's
 * move generator and root (random tie-breaks, the best move so far first), and nothing else. */
#ifndef MORPION_RULES_ENGINE_TEMPEST_BASELINE_H
#define MORPION_RULES_ENGINE_TEMPEST_BASELINE_H

#include "rules/engine/searcher.h"

void tempest_baseline_search(const GameState *state, const SearchLimits *limits,
                             EngineAnalysis *result);

#endif

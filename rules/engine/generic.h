/* The search for games that have none of their own. It knows only wins and losses. */
#ifndef MORPION_RULES_ENGINE_GENERIC_H
#define MORPION_RULES_ENGINE_GENERIC_H

#include "rules/engine/searcher.h"

void generic_search(const Game *game, const GameState *state, const SearchLimits *limits,
                    EngineAnalysis *result);

#endif

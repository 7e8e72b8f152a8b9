/* What a game's own search provides to the engine. */
#ifndef MORPION_RULES_ENGINE_SEARCHER_H
#define MORPION_RULES_ENGINE_SEARCHER_H

#include "rules/engine/engine.h"

/* A search deepens until the first of its limits; it always finishes depth 1. */
typedef struct {
    EngineTerms terms;
    int max_depth; /* 0 for no limit, as is the next */
    uint64_t max_nodes;
    /* Every legal move gets a true value. Otherwise only the best does, which is much quicker, and
     * it is the only candidate. Either way, the seed decides between equal moves, and of several
     * proven wins the quickest comes first (of proven losses, the slowest). */
    bool value_all;
} SearchLimits;

typedef struct {
    const Game *game;
    size_t memory_size; /* zeroed at first, aligned to 64 bytes, and kept between searches */
    void (*search)(void *memory, const GameState *state, const SearchLimits *limits,
                   EngineAnalysis *result);
} Searcher;

extern const Searcher ULTIMATE_SEARCHER, TEMPEST_SEARCHER;

/* The game's own search, or the generic one. */
void engine_search(Engine *engine, const Game *game, const GameState *state,
                   const SearchLimits *limits, EngineAnalysis *result);

#endif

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
    bool is_plain; /* a search that has a plain estimate beside its network uses that */
} SearchLimits;

typedef struct {
    const Game *game;
    size_t memory_size; /* zeroed at first, aligned to 64 bytes, and kept between searches */
    void (*search)(void *memory, const GameState *state, const SearchLimits *limits,
                   EngineAnalysis *result);
    void (*forget)(void *memory); /* does as well as zeroing it, but sooner; may be NULL */
    /* A much simpler search, which never changes, to measure this one against. May be NULL. */
    void (*baseline)(const GameState *state, const SearchLimits *limits, EngineAnalysis *result);
} Searcher;

extern const Searcher ULTIMATE_SEARCHER, TEMPEST_SEARCHER;

/* NULL for a game that has no search of its own. */
const Searcher *engine_searcher(const Game *game);

/* The game's own search, or the generic one. */
void engine_search(Engine *engine, const Game *game, const GameState *state,
                   const SearchLimits *limits, EngineAnalysis *result);

/* As engine_choose, with the move's value: NAN if it was the only one, and so not searched. */
EngineCandidate engine_choose_valued(Engine *engine, const Game *game, const GameState *state,
                                     int level, const EngineTerms *terms);

#endif

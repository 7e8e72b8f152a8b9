/* A search of one ply, which takes a win when there is one. */
#include "rules/engine/searcher.h"
#include "rules/games/ultimate.h"
#include "rules/random.h"

static void search(void *memory, const GameState *state, const SearchLimits *limits,
                   EngineAnalysis *result) {
    (void)memory;
    UltimatePosition position = ultimate_load(state);
    GameMove moves[ULTIMATE_CELLS];
    int count = ultimate_list_moves(&position, moves);
    Random random = {limits->terms.seed};
    int first = (int)random_below(&random, count);
    for (int i = 0; i < count; i++) {
        UltimatePosition child = position;
        GameMove move = moves[(first + i) % count];
        ultimate_play(&child, move);
        result->candidates[i] = (EngineCandidate){move, 0.5};
        if (ultimate_result(&child).winner == position.turn) {
            result->candidates[i] = result->candidates[0];
            result->candidates[0] = (EngineCandidate){move, 1};
        }
    }
    result->count = limits->value_all ? count : 1;
    result->depth = 1;
    result->nodes = count;
}

const Searcher ULTIMATE_SEARCHER = {&ULTIMATE_GAME, 64, search};

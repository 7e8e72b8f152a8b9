/* Hands a position to its game's search, and picks a level's move from what that finds. */
#include "rules/engine/engine.h"

#include <math.h>
#include <string.h>

#include "rules/engine/generic.h"
#include "rules/engine/levels.h"
#include "rules/random.h"

/* An Engine is the searchers' memories, one after another, each aligned to this. */
enum { ALIGNMENT = 64 };

static const Ladder *find_ladder(const Game *game) {
    const Ladder *ladder = LADDERS;
    while (ladder->searcher && ladder->searcher->game != game)
        ladder++;
    return ladder;
}

static size_t padding_after(size_t offset) {
    return (ALIGNMENT - offset % ALIGNMENT) % ALIGNMENT;
}

static size_t memory_before(const Ladder *end) {
    size_t size = 0;
    for (const Ladder *ladder = LADDERS; ladder != end; ladder++)
        size += ladder->searcher->memory_size + padding_after(ladder->searcher->memory_size);
    return size;
}

size_t engine_size(void) {
    return ALIGNMENT + memory_before(find_ladder(NULL));
}

static char *memory_of(Engine *engine, const Ladder *ladder) {
    return (char *)engine + padding_after((uintptr_t)engine) + memory_before(ladder);
}

void engine_forget(Engine *engine, const Game *game) {
    const Ladder *ladder = find_ladder(game);
    if (!ladder->searcher)
        return;
    if (ladder->searcher->forget)
        ladder->searcher->forget(memory_of(engine, ladder));
    else
        memset(memory_of(engine, ladder), 0, ladder->searcher->memory_size);
}

void engine_search(Engine *engine, const Game *game, const GameState *state,
                   const SearchLimits *limits, EngineAnalysis *result) {
    const Ladder *ladder = find_ladder(game);
    if (ladder->searcher)
        ladder->searcher->search(memory_of(engine, ladder), state, limits, result);
    else
        generic_search(game, state, limits, result);
}

static EngineCandidate draw_move(const EngineAnalysis *analysis, double temperature,
                                 Random *random) {
    const EngineCandidate *candidates = analysis->candidates;
    EngineCandidate drawn = candidates[0];
    double total = 1;
    for (int i = 1; i < analysis->count; i++) {
        double weight = exp((candidates[i].value - candidates[0].value) / temperature);
        total += weight;
        if (ldexp((double)(random_next(random) >> 11), -53) * total < weight)
            drawn = candidates[i];
    }
    return drawn;
}

static double temperature_at(const Ladder *ladder, const Level *level, const GameState *state) {
    bool is_opening = ladder->is_opening && ladder->is_opening(state);
    return fmax(level->temperature, is_opening ? ladder->opening_temperature : 0);
}

EngineCandidate engine_choose_valued(Engine *engine, const Game *game, const GameState *state,
                                     int level, const EngineTerms *terms) {
    GameMove moves[GAME_MAX_MOVES];
    if (game->legal_moves(state, moves) == 1)
        return (EngineCandidate){moves[0], NAN};
    const Ladder *ladder = find_ladder(game);
    const Level *rung = &ladder->levels[level - 1];
    double temperature = temperature_at(ladder, rung, state);
    SearchLimits limits = {*terms, rung->max_depth, rung->max_nodes, temperature > 0,
                           level <= ladder->plain_levels};
    EngineAnalysis analysis;
    engine_search(engine, game, state, &limits, &analysis);
    bool takes_win = level >= LEVELS_FIRST_TO_TAKE_WINS && analysis.candidates[0].value == 1;
    if (takes_win || temperature == 0)
        return analysis.candidates[0];
    /* Not the seed itself, from which the search has drawn already. */
    return draw_move(&analysis, temperature, &(Random){~terms->seed});
}

GameMove engine_choose(Engine *engine, const Game *game, const GameState *state, int level,
                       const EngineTerms *terms) {
    return engine_choose_valued(engine, game, state, level, terms).move;
}

void engine_analyse(Engine *engine, const Game *game, const GameState *state,
                    const EngineTerms *terms, EngineAnalysis *analysis) {
    engine_search(engine, game, state, &(SearchLimits){.terms = *terms, .value_all = true},
                  analysis);
}

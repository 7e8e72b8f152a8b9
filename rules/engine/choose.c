/* Hands a position to its game's search, and picks a level's move from what that finds. With
 * allot.c it implements engine.h, whose types the searches below it use too. */
#include "rules/engine/engine.h"

#include <math.h>
#include <string.h>

#include "rules/engine/generic.h"
#include "rules/engine/levels.h"
#include "rules/random.h"

/* An Engine is the searchers' memories, one after another, each aligned to this. */
enum { ALIGNMENT = 64 };

static const PlayStyle *find_style(const Game *game) {
    const PlayStyle *style = PLAY_STYLES;
    while (style->searcher && style->searcher->game != game)
        style++;
    return style;
}

const Searcher *engine_searcher(const Game *game) {
    return find_style(game)->searcher;
}

static size_t padding_after(size_t offset) {
    return (ALIGNMENT - offset % ALIGNMENT) % ALIGNMENT;
}

static size_t memory_before(const PlayStyle *end) {
    size_t size = 0;
    for (const PlayStyle *style = PLAY_STYLES; style != end; style++)
        size += style->searcher->memory_size + padding_after(style->searcher->memory_size);
    return size;
}

size_t engine_size(void) {
    return ALIGNMENT + memory_before(find_style(NULL));
}

static char *memory_of(Engine *engine, const PlayStyle *style) {
    return (char *)engine + padding_after((uintptr_t)engine) + memory_before(style);
}

void engine_forget(Engine *engine, const Game *game) {
    const PlayStyle *style = find_style(game);
    if (!style->searcher)
        return;
    if (style->searcher->forget)
        style->searcher->forget(memory_of(engine, style));
    else
        memset(memory_of(engine, style), 0, style->searcher->memory_size);
}

void engine_search(Engine *engine, const Game *game, const GameState *state,
                   const SearchLimits *limits, EngineAnalysis *result) {
    const PlayStyle *style = find_style(game);
    if (style->searcher)
        style->searcher->search(memory_of(engine, style), state, limits, result);
    else
        generic_search(game, state, limits, result);
}

/* Each move is drawn in proportion to its weight, in one pass: it replaces the one drawn so far
 * with the chance of its share of the total so far. */
static EngineCandidate draw_move(const EngineAnalysis *analysis, double temperature,
                                 Random *random) {
    const EngineCandidate *candidates = analysis->candidates;
    EngineCandidate drawn = candidates[0];
    double total = 1;
    for (int i = 1; i < analysis->count; i++) {
        double weight = exp((candidates[i].value - candidates[0].value) / temperature);
        total += weight;
        double chance = (double)(random_next(random) >> 11) * 0x1p-53; /* 53 bits, from 0 to 1 */
        if (chance * total < weight)
            drawn = candidates[i];
    }
    return drawn;
}

static double temperature_at(const PlayStyle *style, const Level *level, const GameState *state) {
    bool is_opening = style->is_opening && style->is_opening(state);
    return fmax(level->temperature, is_opening ? style->opening_temperature : 0);
}

EngineCandidate engine_choose_valued(Engine *engine, const Game *game, const GameState *state,
                                     int level, const EngineTerms *terms) {
    GameMove moves[GAME_MAX_MOVES];
    if (game->legal_moves(state, moves) == 1)
        return (EngineCandidate){moves[0], NAN};
    const PlayStyle *style = find_style(game);
    const Level *allowed = &style->levels[level - 1];
    double temperature = temperature_at(style, allowed, state);
    SearchLimits limits = {*terms, allowed->max_depth, allowed->max_nodes, temperature > 0,
                           level <= style->plain_levels};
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

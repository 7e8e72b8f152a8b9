#include "rules/engine/openings.h"

#include <math.h>

#include "rules/engine/searcher.h"

enum { MOST_TRIES = 64, MOST_SEARCHES = 6, NODES = 4000 };

/* In expected score, either way from a half. */
static const double EVEN_ENOUGH = 0.04;

/* Faults that are worse than any unevenness. */
enum { FLAW_USED = 1, FLAW_OF_A_MISSING_PLY = 2 };

typedef struct {
    DrawnOpening opening;
    double flaw;
} Choice;

static bool ends_game(const Game *game, GameState state, GameMove move) {
    game->play(&state, move);
    return game->result(&state).reason;
}

static void consider(const OpeningRequest *request, const DrawnOpening *opening, double value,
                     Choice *best) {
    double flaw = fmax(fabs(value - 0.5) - EVEN_ENOUGH, 0) +
                  FLAW_OF_A_MISSING_PLY * (request->plies - opening->count);
    if (flaw < best->flaw && request->is_used(request->context, opening))
        flaw += FLAW_USED;
    if (flaw < best->flaw)
        *best = (Choice){*opening, flaw};
}

/* False if it stops short, before a move that would end the game. */
static bool walk(const OpeningRequest *request, Random *random, DrawnOpening *opening,
                 GameState *state) {
    const Game *game = request->game;
    while (opening->count < request->plies - (request->judge != NULL)) {
        GameMove moves[GAME_MAX_MOVES];
        GameMove move = moves[random_below(random, (uint32_t)game->legal_moves(state, moves))];
        if (ends_game(game, *state, move))
            return false;
        game->play(state, move);
        opening->moves[opening->count++] = move;
    }
    return true;
}

/* One search values every last move, so it offers many openings at once. */
static void judge_last_moves(const OpeningRequest *request, Random *random, DrawnOpening opening,
                             const GameState *state, Choice *best) {
    SearchLimits limits = {{.seed = random_next(random), .turn = (Side)(opening.count % 2)},
                           .max_nodes = NODES,
                           .value_all = true};
    EngineAnalysis analysis;
    engine_search(request->judge, request->game, state, &limits, &analysis);
    consider(request, &opening, 0.5, best);
    opening.count++;
    while (analysis.count) {
        EngineCandidate *drawn =
            &analysis.candidates[random_below(random, (uint32_t)analysis.count)];
        opening.moves[opening.count - 1] = drawn->move;
        if (!ends_game(request->game, *state, drawn->move))
            consider(request, &opening, drawn->value, best);
        *drawn = analysis.candidates[--analysis.count];
    }
}

DrawnOpening opening_draw(const OpeningRequest *request, Random *random) {
    Choice best = {.flaw = request->plies ? INFINITY : 0};
    for (int tries = 0, searches = 0;
         best.flaw > 0 && tries < MOST_TRIES && searches < MOST_SEARCHES; tries++) {
        DrawnOpening opening = {0};
        GameState state = request->start;
        if (walk(request, random, &opening, &state) && request->judge) {
            judge_last_moves(request, random, opening, &state, &best);
            searches++;
        } else {
            consider(request, &opening, 0.5, &best);
        }
    }
    return best.opening;
}

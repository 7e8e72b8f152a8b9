#include "server/tools/trainer/selfplay.h"

enum {
    OPENING_PLIES_MAX = 10,
    /* A search mostly scores positions that follow a poor move, so the samples need those too. */
    RANDOM_MOVE_PERCENT = 7,
    DRAW_TIEBREAK_PERCENT = 30,
};

/* The share of a target that comes from the next position's, as in TD(lambda). */
static const float LOOK_AHEAD = 0.65F;

static GameMove random_move(const UltimatePosition *position, Random *random) {
    GameMove moves[ULTIMATE_CELLS] = {0};
    int count = ultimate_list_moves(position, moves);
    return moves[random_below(random, count)];
}

static UltimatePosition random_opening(Random *random) {
    bool is_draw = random_below(random, 100) < DRAW_TIEBREAK_PERCENT;
    UltimatePosition position = {.next_board = ULTIMATE_ANY_BOARD,
                                 .tiebreak = is_draw ? ULTIMATE_TIEBREAK_DRAW
                                                     : ULTIMATE_TIEBREAK_MOST_BOARDS};
    for (int plies = 1 + (int)random_below(random, OPENING_PLIES_MAX); plies > 0; plies--)
        ultimate_play(&position, random_move(&position, random));
    return position;
}

static EngineCandidate think(Search *search, const UltimatePosition *position, Random *random,
                             uint64_t nodes) {
    GameState state;
    EngineAnalysis analysis;
    SearchLimits limits = {.terms.seed = random_next(random), .max_nodes = nodes};
    ultimate_store(&state, position);
    ULTIMATE_SEARCHER.search(search, &state, &limits, &analysis);
    return analysis.candidates[0];
}

/* The search never asks the network about any other position. */
static bool needs_network(const Search *search, const UltimatePosition *position) {
    Node node;
    node_init(&node, &search->lines, position);
    return !position->is_over && !node_can_win(&node, &search->lines) &&
           !node_is_dead(&node, &search->lines);
}

/* What follows a random move says nothing of the position before it, and a proof needs no help. */
static void blend_targets(Sample *samples, const bool *is_best, int count) {
    for (int i = count - 2; i >= 0; i--) {
        float own = samples[i].target;
        if (is_best[i] && own > 0 && own < 1)
            samples[i].target = (1 - LOOK_AHEAD) * own + LOOK_AHEAD * (1 - samples[i + 1].target);
    }
}

int selfplay_game(Search *search, Random *random, uint64_t nodes, Sample samples[ULTIMATE_CELLS]) {
    bool is_best[ULTIMATE_CELLS];
    UltimatePosition position = random_opening(random);
    int count = 0;
    for (; needs_network(search, &position); count++) {
        EngineCandidate best = think(search, &position, random, nodes);
        bool is_random = random_below(random, 100) < RANDOM_MOVE_PERCENT;
        GameMove move = is_random ? random_move(&position, random) : best.move;
        samples[count] = (Sample){position, (float)best.value};
        is_best[count] = move == best.move;
        ultimate_play(&position, move);
    }
    blend_targets(samples, is_best, count);
    return count;
}

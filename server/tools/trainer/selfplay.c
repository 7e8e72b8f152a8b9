#include "server/tools/trainer/selfplay.h"
#include "rules/options.h"

enum {
    OPENING_PLIES_MAX = 10,
    /* A search mostly scores positions that follow a poor move, so the samples need those too. */
    RANDOM_MOVE_PERCENT = 7,
};

/* The share of a target that comes from the next position's, as in TD(lambda). */
static const float LOOK_AHEAD = 0.65F;

static GameMove random_move(const Game *game, const GameState *state, Random *random) {
    GameMove moves[GAME_MAX_MOVES] = {0};
    int count = game->legal_moves(state, moves);
    return moves[random_below(random, count)];
}

/* No game can end this soon. */
static GameState random_opening(const Game *game, Random *random) {
    GameState state;
    GameOptions options = options_default(game);
    subject_draw_options(&options, random);
    game->start(&state, &options);
    for (int plies = 1 + (int)random_below(random, OPENING_PLIES_MAX); plies > 0; plies--)
        game->play(&state, random_move(game, &state, random));
    return state;
}

static EngineCandidate think(void *memory, const GameState *state, Random *random, uint64_t nodes) {
    EngineAnalysis analysis;
    SearchLimits limits = {.terms.seed = random_next(random), .max_nodes = nodes};
    SUBJECT_SEARCHER->search(memory, state, &limits, &analysis);
    return analysis.candidates[0];
}

/* What follows a random move says nothing of the position before it, and a proof needs no help. */
static void blend_targets(Sample *samples, const bool *is_best, int count) {
    for (int i = count - 2; i >= 0; i--) {
        float own = samples[i].target;
        if (is_best[i] && own > 0 && own < 1)
            samples[i].target = (1 - LOOK_AHEAD) * own + LOOK_AHEAD * (1 - samples[i + 1].target);
    }
}

int selfplay_game(void *memory, Random *random, uint64_t nodes,
                  Sample samples[SELFPLAY_MOST_SAMPLES]) {
    const Game *game = SUBJECT_SEARCHER->game;
    bool is_best[SELFPLAY_MOST_SAMPLES];
    GameState state = random_opening(game, random);
    int count = 0;
    for (; count < SELFPLAY_MOST_SAMPLES; count++) {
        memcpy(&samples[count].position, &state, sizeof(Position));
        if (!subject_needs_network(&samples[count].position))
            break;
        EngineCandidate best = think(memory, &state, random, nodes);
        bool is_random = random_below(random, 100) < RANDOM_MOVE_PERCENT;
        GameMove move = is_random ? random_move(game, &state, random) : best.move;
        samples[count].target = (float)best.value;
        is_best[count] = move == best.move;
        game->play(&state, move);
    }
    blend_targets(samples, is_best, count);
    return count;
}

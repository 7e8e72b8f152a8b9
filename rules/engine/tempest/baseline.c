#include "rules/engine/tempest/baseline.h"

#include "rules/engine/deepening.h"
#include "rules/games/tempest.h"

typedef struct {
    Deepening deepening; /* first, so that score_root_move finds the rest */
    TempestPosition root;
} Search;

static int score_position(Search *search, const TempestPosition *position, int depth, int alpha,
                          int beta);

static inline int score_move(Search *search, const TempestPosition *position, GameMove move,
                             int depth, int alpha, int beta) {
    Side mover = tempest_turn(position);
    TempestPosition next = *position;
    tempest_play(&next, move);
    deepening_count_node(&search->deepening);
    int lead = next.score[mover] - next.score[side_other(mover)];
    if (tempest_is_over(&next))
        return ((lead > 0) - (lead < 0)) * (DEEPENING_WIN - (next.ply - search->root.ply));
    return depth > 1 ? -score_position(search, &next, depth - 1, -beta, -alpha) : lead;
}

static int score_position(Search *search, const TempestPosition *position, int depth, int alpha,
                          int beta) {
    GameMove moves[TEMPEST_MAX_MOVES];
    int count = tempest_list_moves(position, moves);
    for (int i = 0; i < count && alpha < beta && !search->deepening.is_stopped; i++) {
        int score = score_move(search, position, moves[i], depth, alpha, beta);
        alpha = score > alpha ? score : alpha;
    }
    return alpha;
}

static int score_root_move(Deepening *deepening, GameMove move, int depth, int alpha, int beta) {
    Search *search = (Search *)deepening;
    deepening->has_guessed = search->root.ply + depth < search->root.max_plies;
    return score_move(search, &search->root, move, depth, alpha, beta);
}

void tempest_baseline_search(const GameState *state, const SearchLimits *limits,
                             EngineAnalysis *result) {
    Search search = {{.score_move = score_root_move, .limits = limits, .logit = 1},
                     tempest_load(state)};
    deepening_run(&search.deepening, &TEMPEST_GAME, state, result);
}

#include "rules/engine/generic.h"

#include "rules/engine/deepening.h"

typedef struct {
    Deepening deepening; /* first, so that score_root_move finds the rest */
    const Game *game;
    const GameState *root;
} Search;

typedef struct {
    GameState state;
    int height; /* plies from the root */
} Node;

static int score_move(Search *search, Node node, GameMove move, int depth, int alpha, int beta);

static int score_position(Search *search, const Node *node, int depth, int alpha, int beta) {
    GameMove moves[GAME_MAX_MOVES];
    int count = search->game->legal_moves(&node->state, moves);
    int best = -DEEPENING_WIN;
    for (int i = 0; i < count && best < beta && !search->deepening.is_stopped; i++) {
        int score = score_move(search, *node, moves[i], depth, best > alpha ? best : alpha, beta);
        best = score > best ? score : best;
    }
    return best;
}

static int score_move(Search *search, Node node, GameMove move, int depth, int alpha, int beta) {
    Side root_side = search->deepening.limits->terms.turn;
    Side mover = node.height % 2 ? side_other(root_side) : root_side;
    deepening_count_node(&search->deepening);
    search->game->play(&node.state, move);
    node.height++;
    GameResult result = search->game->result(&node.state);
    if (result.reason && result.winner == SIDE_NONE)
        return 0;
    if (result.reason)
        return result.winner == mover ? DEEPENING_WIN - node.height : node.height - DEEPENING_WIN;
    if (depth > 1)
        return -score_position(search, &node, depth - 1, -beta, -alpha);
    search->deepening.has_guessed = true;
    return 0;
}

static int score_root_move(Deepening *deepening, GameMove move, int depth, int alpha, int beta) {
    Search *search = (Search *)deepening;
    return score_move(search, (Node){*search->root, 0}, move, depth, alpha, beta);
}

void generic_search(const Game *game, const GameState *state, const SearchLimits *limits,
                    EngineAnalysis *result) {
    Search search = {
        .deepening = {.score_move = score_root_move, .limits = limits, .logit = 1},
        .game = game,
        .root = state,
    };
    deepening_run(&search.deepening, game, state, result);
}

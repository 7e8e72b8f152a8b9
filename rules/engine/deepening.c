#include "rules/engine/deepening.h"

#include <math.h>
#include <stdlib.h>

#include "rules/random.h"

typedef struct {
    GameMove move;
    int score;
} RootMove;

typedef struct {
    RootMove moves[GAME_MAX_MOVES]; /* the best first */
    int count;
    int valued; /* how many of the first have a true score */
} Root;

void deepening_check_limits(Deepening *deepening) {
    const SearchLimits *limits = deepening->limits;
    const EngineTerms *terms = &limits->terms;
    if (!deepening->may_stop || deepening->is_stopped)
        return;
    deepening->is_stopped = (limits->max_nodes && deepening->nodes >= limits->max_nodes) ||
                            (terms->time_is_up && terms->time_is_up(terms->context));
}

/* Equal moves keep their order from here on, so this is what breaks ties. */
static void list_shuffled(Root *root, const Game *game, const GameState *state, uint64_t seed) {
    GameMove moves[GAME_MAX_MOVES];
    Random random = {seed};
    root->count = game->legal_moves(state, moves);
    for (int i = 0; i < root->count; i++) {
        uint32_t place = random_below(&random, (uint32_t)i + 1);
        root->moves[i] = root->moves[place];
        root->moves[place] = (RootMove){moves[i], 0};
    }
}

static void move_up(Root *root, int from, int to) {
    RootMove moved = root->moves[from];
    for (int i = from; i > to; i--)
        root->moves[i] = root->moves[i - 1];
    root->moves[to] = moved;
}

/* Scores of unequal depths do not compare, so an unfinished pass is dropped. */
static void score_all(Deepening *deepening, Root *root, int depth) {
    Root next = *root;
    for (int i = 0; i < next.count; i++) {
        RootMove *entry = &next.moves[i];
        if (!deepening_is_proven(entry->score) || DEEPENING_WIN - abs(entry->score) >= depth)
            entry->score =
                deepening->score_move(deepening, entry->move, depth, -DEEPENING_WIN, DEEPENING_WIN);
        if (deepening->is_stopped)
            return;
        int place = i;
        while (place > 0 && next.moves[place - 1].score < entry->score)
            place--;
        move_up(&next, i, place);
    }
    *root = next;
}

/* An unfinished pass still counts, since it begins with the best move so far. */
static void find_best(Deepening *deepening, Root *root, int depth) {
    bool was_lost = root->moves[0].score <= -DEEPENING_PROVEN;
    int alpha = -DEEPENING_WIN;
    for (int i = 0; i < root->count && !deepening->is_stopped; i++) {
        GameMove move = root->moves[i].move;
        if (i > 0 && deepening->score_move(deepening, move, depth, alpha, alpha + 1) <= alpha)
            continue;
        int score = deepening->score_move(deepening, move, depth, alpha, DEEPENING_WIN);
        if (!deepening->is_stopped && score > alpha) {
            root->moves[i].score = alpha = score;
            move_up(root, i, 0);
        }
    }
    /* The moves that were not reached may hold, so the position is not proven lost. */
    if (deepening->is_stopped && !was_lost && root->moves[0].score <= -DEEPENING_PROVEN)
        root->moves[0].score = 1 - DEEPENING_PROVEN;
}

/* A proof longer than the search is deep may yet give way to a shorter one. */
static bool is_settled(const Root *root, int depth) {
    for (int i = 0; i < root->valued; i++)
        if (DEEPENING_WIN - abs(root->moves[i].score) > depth)
            return false;
    return true;
}

static double expected_score(int score, double logit) {
    if (deepening_is_proven(score))
        return score > 0 ? 1 : 0;
    return fmin(fmax(1 / (1 + exp(-score / logit)), 0.001), 0.999);
}

void deepening_run(Deepening *deepening, const Game *game, const GameState *state,
                   EngineAnalysis *result) {
    const SearchLimits *limits = deepening->limits;
    int max_depth = limits->max_depth ? limits->max_depth : DEEPENING_MAX_DEPTH;
    Root root = {0};
    list_shuffled(&root, game, state, limits->terms.seed);
    root.valued = limits->value_all ? root.count : 1;
    for (int depth = 1; depth <= max_depth && depth <= DEEPENING_MAX_DEPTH; depth++) {
        deepening->has_guessed = false;
        (limits->value_all ? score_all : find_best)(deepening, &root, depth);
        if (deepening->is_stopped)
            break;
        result->depth = depth;
        deepening->may_stop = true;
        deepening_check_limits(deepening);
        if (deepening->is_stopped || !deepening->has_guessed || is_settled(&root, depth))
            break;
    }
    result->count = root.valued;
    result->nodes = deepening->nodes;
    for (int i = 0; i < root.valued; i++)
        result->candidates[i] = (EngineCandidate){
            root.moves[i].move, expected_score(root.moves[i].score, deepening->logit)};
}

/* ULTIMATE_SEARCHER: deepens the search of the root's moves, and reports them. */
#include <math.h>
#include <stdlib.h>

#include "rules/engine/ultimate/search.h"
#include "rules/random.h"

enum { DEPTH_MAX = DEPTH_SOLVED - 1 };

typedef struct {
    Option glance;
    int score; /* from the latest search that gave it a true value */
    bool is_settled;
} RootMove;

typedef struct {
    Search *search;
    Frame *frame;
    RootMove moves[ULTIMATE_CELLS]; /* the best first */
    int count;
} Root;

/* Stable, so that the shuffle decides between equal moves. */
static void sort_moves(Root *root) {
    for (int i = 1; i < root->count; i++) {
        RootMove move = root->moves[i];
        int place = i;
        for (; place > 0 && root->moves[place - 1].score < move.score; place--)
            root->moves[place] = root->moves[place - 1];
        root->moves[place] = move;
    }
}

/* This is the search to depth 1. */
static void list_moves(Root *root, uint64_t seed) {
    GameMove moves[ULTIMATE_CELLS];
    Random random = {seed};
    root->count = ultimate_list_moves(&root->frame->node.position, moves);
    for (int i = 0; i < root->count; i++) {
        Option option = ultimate_search_glance(root->search, root->frame, moves[i]);
        int place = (int)random_below(&random, i + 1);
        root->moves[i] = root->moves[place];
        root->moves[place] = (RootMove){option, option.score, option.is_exact};
    }
    sort_moves(root);
}

/* A proof is searched on until it stands at a depth that would have shown a quicker end. */
static bool is_final(int score, int previous, int depth) {
    return score == previous && SCORE_WIN - abs(score) <= depth;
}

/* Each of these two returns whether a deeper search has nothing to add. */
static bool value_all(Root *root, int depth) {
    Search *search = root->search;
    bool is_done = true;
    for (RootMove *move = root->moves; move < root->moves + root->count; move++) {
        if (move->is_settled)
            continue;
        search->guesses = 0;
        int score = ultimate_search_move(search, root->frame, move->glance, 0, depth,
                                         -SCORE_INFINITE, SCORE_INFINITE);
        if (search->is_stopped)
            break;
        move->is_settled = !search->guesses || is_final(score, move->score, depth);
        if (score_is_proven(score) || !score_is_proven(move->score))
            move->score = score;
        is_done &= move->is_settled;
    }
    sort_moves(root);
    return is_done;
}

static void promote(Root *root, int rank, int score) {
    RootMove move = root->moves[rank];
    move.score = score;
    memmove(root->moves + 1, root->moves, rank * sizeof move);
    root->moves[0] = move;
}

static bool value_best(Root *root, int depth) {
    Search *search = root->search;
    search->guesses = 0;
    int previous = root->moves[0].score;
    /* A proven win is given up only for a quicker one. */
    int alpha = previous >= SCORE_PROVEN ? previous : -SCORE_INFINITE;
    for (int rank = 0; rank < root->count; rank++) {
        int score = ultimate_search_move(search, root->frame, root->moves[rank].glance, rank, depth,
                                         alpha, SCORE_INFINITE);
        if (search->is_stopped) {
            /* The moves not yet searched may still save the game. */
            if (rank > 0 && alpha <= -SCORE_PROVEN)
                promote(root, rank, -NETWORK_SCORE_MAX);
            return false;
        }
        if (score > alpha) {
            alpha = score;
            promote(root, rank, score);
        }
    }
    return !search->guesses || is_final(alpha, previous, depth);
}

static double value_of(int score) {
    if (score_is_proven(score))
        return score > 0;
    return 1 / (1 + exp(-(double)score / SCORE_ONE));
}

static void search_root(void *memory, const GameState *state, const SearchLimits *limits,
                        EngineAnalysis *result) {
    Search *search = memory;
    if (!search->is_ready)
        ultimate_search_init(search, ULTIMATE_WEIGHTS);
    search->limits = limits;
    search->nodes = search->next_check = 0;
    search->is_stopped = false;
    UltimatePosition position = ultimate_load(state);
    Root root = {search, ultimate_search_begin(search, &position)};
    list_moves(&root, limits->terms.seed);

    int last = limits->max_depth && limits->max_depth < DEPTH_MAX ? limits->max_depth : DEPTH_MAX;
    bool is_done = !limits->value_all && root.moves[0].score == SCORE_WIN - 1;
    for (result->depth = 1; result->depth < last && !is_done; result->depth++) {
        is_done = (limits->value_all ? value_all : value_best)(&root, result->depth + 1);
        if (search->is_stopped)
            break;
    }
    result->nodes = search->nodes;
    result->count = limits->value_all ? root.count : 1;
    for (int i = 0; i < result->count; i++)
        result->candidates[i] =
            (EngineCandidate){root.moves[i].glance.move, value_of(root.moves[i].score)};
}

const Searcher ULTIMATE_SEARCHER = {&ULTIMATE_GAME, sizeof(Search), search_root};

/* The evaluation: a network of one hidden layer in 16-bit integers. See docs/training.md. */
#ifndef MORPION_RULES_ENGINE_ULTIMATE_NETWORK_H
#define MORPION_RULES_ENGINE_ULTIMATE_NETWORK_H

#include <stdalign.h>

#include "rules/engine/ultimate/node.h"

enum {
    NETWORK_UNITS = 128,
    NETWORK_FEATURES = GRID_SQUARES * FEATURES_PER_BOARD,
    NETWORK_CONTEXTS = 2 * (ULTIMATE_ANY_BOARD + 1), /* by tie-break and board to play in */
    NETWORK_PHASES = 3,
    NETWORK_HEADS = NETWORK_CONTEXTS * NETWORK_PHASES,

    /* Where each kind of weight starts among the rows. */
    ROW_FOCUS = NETWORK_FEATURES, /* the features again, for the board to play in */
    ROW_CONTEXTS = ROW_FOCUS + NETWORK_FEATURES,
    ROW_HEADS = ROW_CONTEXTS + NETWORK_CONTEXTS,
    ROW_HEAD_BIASES = ROW_HEADS + NETWORK_HEADS,
    NETWORK_ROWS,

    /* What stands for 1: in a unit, in a head's weight, and in a score, which is a logit. */
    UNIT_ONE = 256,
    HEAD_ONE = 64,
    SCORE_ONE = 256,
    HEAD_WEIGHT_MAX = INT16_MAX / UNIT_ONE, /* so that a unit times its weight fits 16 bits */
    NETWORK_SCORE_MAX = 12 * SCORE_ONE,

    /* The stored form: two digits of base 64 for a weight, offset by half their range. */
    WEIGHT_DIGIT_ZERO = '0',
    WEIGHT_BASE = 64,
    WEIGHT_OFFSET = WEIGHT_BASE * WEIGHT_BASE / 2,
};

_Static_assert(NETWORK_HEADS <= NETWORK_UNITS, "the heads' biases fit in one row");

typedef struct {
    alignas(32) int16_t units[NETWORK_UNITS];
} Row;

/* The rows that depend on the board to play in are too many to add for each evaluation, and the
 * same few boards keep coming back, so their sums are kept. */
enum { FOCUS_BITS = 4, FOCUS_WAYS = 1 << FOCUS_BITS };
typedef struct {
    Row sums[FOCUS_WAYS];
    uint64_t features[FOCUS_WAYS];
} FocusCache;

typedef struct {
    Row rows[NETWORK_ROWS];
    FocusCache caches[2][NETWORK_CONTEXTS]; /* by viewer */
    bool uses_avx2;
} Network;

/* How two nodes differ, seen by one side. */
typedef struct {
    const uint64_t *before, *after; /* their features */
    unsigned boards;                /* those that may differ */
    int viewer;
} Change;

extern const char ULTIMATE_WEIGHTS[];

/* `text` is in the stored form. */
void network_load(Network *network, const char *text);

/* The sum of the rows of all the node's features. */
void network_sum(const Network *network, const Node *node, int viewer, Row *sum);

/* Puts the board's sum in that way of its cache. */
void network_fill_focus(Network *network, int context, uint64_t features, int viewer, int way);

/* For each of these, network_avx2.c has a quicker twin with the same results. */
void network_update_portable(const Network *network, const Row *from, const Change *change,
                             Row *to);
int32_t network_output_portable(const Network *network, const Row *from, const Change *change,
                                const Row *focus, int head);
#ifdef __x86_64__
void network_update_avx2(const Network *network, const Row *from, const Change *change, Row *to);
int32_t network_output_avx2(const Network *network, const Row *from, const Change *change,
                            const Row *focus, int head);
#endif

/* Each side sees its own features first. */
static inline int network_feature_row(int board, int bit, int viewer) {
    return board * FEATURES_PER_BOARD + (bit ^ (viewer * FEATURES_PER_SIDE));
}

static inline int network_head(const UltimatePosition *position, const Lines *lines,
                               int next_board) {
    int closed = lines->count[position->closed];
    int context = position->tiebreak * (ULTIMATE_ANY_BOARD + 1) + next_board;
    return context * NETWORK_PHASES + (closed >= 2) + (closed >= 4);
}

/* The sum of the rows for the context and for the board to play in, which has these features. */
static inline const Row *network_focus(Network *network, int context, uint64_t features,
                                       int viewer) {
    FocusCache *cache = &network->caches[viewer][context];
    int way = (int)((features * 0x9e3779b97f4a7c15U) >> (64 - FOCUS_BITS));
    if (cache->features[way] != features)
        network_fill_focus(network, context, features, viewer, way);
    return &cache->sums[way];
}

static inline void network_update(const Network *network, const Row *from, const Change *change,
                                  Row *to) {
#ifdef __x86_64__
    if (network->uses_avx2) {
        network_update_avx2(network, from, change, to);
        return;
    }
#endif
    network_update_portable(network, from, change, to);
}

static inline int32_t network_output(const Network *network, const Row *from, const Change *change,
                                     const Row *focus, int head) {
#ifdef __x86_64__
    if (network->uses_avx2)
        return network_output_avx2(network, from, change, focus, head);
#endif
    return network_output_portable(network, from, change, focus, head);
}

/* The score, for the viewer, of the node that the change leads to. The viewer is to move there, in
 * a board whose features are `focused`; those are 0 for a free move. */
static inline int network_score(Network *network, const Row *from, const Change *change,
                                uint64_t focused, int head) {
    const Row *focus = network_focus(network, head / NETWORK_PHASES, focused, change->viewer);
    int score = network_output(network, from, change, focus, head) /
                    (UNIT_ONE * UNIT_ONE * HEAD_ONE / SCORE_ONE) +
                network->rows[ROW_HEAD_BIASES].units[head];
    score = score < NETWORK_SCORE_MAX ? score : NETWORK_SCORE_MAX;
    return score > -NETWORK_SCORE_MAX ? score : -NETWORK_SCORE_MAX;
}

#endif

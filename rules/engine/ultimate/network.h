/* The evaluation: a network of one hidden layer in 16-bit integers. See docs/training.md. */
#ifndef MORPION_RULES_ENGINE_ULTIMATE_NETWORK_H
#define MORPION_RULES_ENGINE_ULTIMATE_NETWORK_H

#include <stdalign.h>

#include "rules/engine/ultimate/node.h"
#include "rules/engine/weights.h"

enum {
    NETWORK_UNITS = 192,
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
};

_Static_assert(NETWORK_HEADS <= NETWORK_UNITS, "the heads' biases fit in one row");

typedef struct {
    alignas(64) int16_t units[NETWORK_UNITS];
} Row;

/* The rows that depend on the board to play in are too many to add for each evaluation, and the
 * same few boards keep coming back, so their sums are kept. */
enum { FOCUS_BITS = 4, FOCUS_WAYS = 1 << FOCUS_BITS };
typedef struct {
    Row sums[FOCUS_WAYS];
    uint64_t features[FOCUS_WAYS];
} FocusCache;

/* How two nodes differ, seen by one side. */
typedef struct {
    const uint64_t *before, *after; /* their features */
    unsigned boards;                /* those that may differ */
    int viewer;
} Change;

/* `rows` are the features', and the change is added to `from`. */
typedef struct {
    void (*update)(const Row *rows, const Row *from, const Change *change, Row *to);
    int32_t (*output)(const Row *rows, const Row *from, const Change *change, const Row *focus,
                      int head);
} NetworkLoops;

/* They give the same results. The last two exist only on x86-64. */
extern const NetworkLoops NETWORK_PORTABLE, NETWORK_AVX2, NETWORK_AVX512;

typedef struct {
    Row rows[NETWORK_ROWS];
    FocusCache caches[2][NETWORK_CONTEXTS]; /* by viewer */
    NetworkLoops loops;                     /* the quickest that the processor can run */
} Network;

extern const char ULTIMATE_WEIGHTS[];

/* `text` is in the stored form. */
void network_load(Network *network, const char *text);

/* The sum of the rows of all the node's features. */
void network_sum(const Network *network, const Node *node, int viewer, Row *sum);

/* Puts the board's sum in that way of its cache. */
void network_fill_focus(Network *network, int context, uint64_t features, int viewer, int way);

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
    network->loops.update(network->rows, from, change, to);
}

/* The score, for the viewer, of the node that the change leads to. The viewer is to move there, in
 * a board whose features are `focused`; those are 0 for a free move. */
static inline int network_score(Network *network, const Row *from, const Change *change,
                                uint64_t focused, int head) {
    const Row *focus = network_focus(network, head / NETWORK_PHASES, focused, change->viewer);
    return weights_score(network->loops.output(network->rows, from, change, focus, head),
                         network->rows[ROW_HEAD_BIASES].units[head]);
}

#endif

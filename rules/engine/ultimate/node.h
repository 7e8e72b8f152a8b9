/* A position with what the search and the network need to know of it, kept up to date by moves. */
#ifndef MORPION_RULES_ENGINE_ULTIMATE_NODE_H
#define MORPION_RULES_ENGINE_ULTIMATE_NODE_H

#include "rules/games/ultimate.h"

/* Facts about the eight lines of a grid. A set of lines is a byte. */
typedef struct {
    uint8_t touched[GRID_FULL + 1];     /* by squares: the lines through any of them */
    uint8_t count[GRID_FULL + 1];       /* by squares: a popcount that every processor has */
    uint16_t completing[GRID_FULL + 1]; /* by squares: those that would give them a line */
    uint16_t covered[UINT8_MAX + 1];    /* by lines: their squares */
} Lines;

void lines_init(Lines *lines);

/* The network's inputs are one word for each small board: 32 bits for x, then 32 for o. */
enum {
    FEATURE_MARKS = 0,    /* 9 bits, in an open board only */
    FEATURE_THREATS = 9,  /* 9 bits: the empty cells that would win the board */
    FEATURE_OUTLOOK = 18, /* one of 12 bits, by stake and progress; none if it cannot be won */
    FEATURE_WON = 30,
    FEATURE_DRAWN = 31,
    FEATURES_PER_SIDE = 32,
    FEATURES_PER_BOARD = 2 * FEATURES_PER_SIDE,
    PROGRESS_STEPS = 3,
};

typedef struct {
    uint64_t features[GRID_SQUARES];
    UltimatePosition position;
    uint16_t hopeless[2]; /* by side, the boards that it has not won and never will */
    unsigned changed;     /* the boards whose features differ from the parent's */
} Node;

void node_init(Node *node, const Lines *lines, const UltimatePosition *position);

/* The lines of the big board that the side could still make. */
static inline unsigned node_live_lines(const Node *node, const Lines *lines, int side) {
    return UINT8_MAX ^ lines->touched[node->hopeless[side]];
}

/* From 0, if no live line goes through the board, to 3, if winning it wins the game. */
static inline unsigned node_stake(const Node *node, const Lines *lines, int side, int board) {
    unsigned won = node->position.won[side];
    unsigned live = node_live_lines(node, lines, side);
    return grid_has(lines->covered[live], board) +
           grid_has(lines->covered[live & lines->touched[won]], board) +
           grid_has(lines->completing[won], board);
}

/* One side's features of an open board. */
static inline uint32_t node_side_features(const Node *node, const Lines *lines, int side,
                                          int board) {
    unsigned own = node->position.cells[side][board];
    unsigned other = node->position.cells[side ^ 1][board];
    unsigned live = UINT8_MAX ^ lines->touched[other];
    unsigned threats = lines->completing[own] & ~other;
    unsigned progress = ((live & lines->touched[own]) != 0) + (threats != 0);
    unsigned outlook = node_stake(node, lines, side, board) * PROGRESS_STEPS + progress;
    return own << FEATURE_MARKS | threats << FEATURE_THREATS |
           (uint32_t)(live != 0) << (FEATURE_OUTLOOK + outlook);
}

static inline void node_describe_open_board(Node *node, const Lines *lines, int board) {
    node->features[board] = node_side_features(node, lines, SIDE_X, board) |
                            (uint64_t)node_side_features(node, lines, SIDE_O, board)
                                << FEATURES_PER_SIDE;
}

/* For a move that closed the board or made it hopeless, which changes the others' stakes. */
void node_settle_board(Node *node, const Lines *lines, int board);

static inline void node_play(Node *child, const Node *parent, const Lines *lines, GameMove move) {
    int board = ultimate_move_board(move);
    int mover = parent->position.turn;
    *child = *parent;
    ultimate_play(&child->position, move);
    child->changed = grid_bit(board);
    bool ends_hope = lines->touched[child->position.cells[mover][board]] == UINT8_MAX &&
                     !grid_has(parent->hopeless[mover ^ 1], board);
    if (ends_hope || grid_has(child->position.closed, board))
        node_settle_board(child, lines, board);
    else
        node_describe_open_board(child, lines, board);
}

/* Whether the side to move can make a line of boards at once. */
static inline bool node_can_win(const Node *node, const Lines *lines) {
    int side = node->position.turn;
    unsigned boards =
        lines->completing[node->position.won[side]] & ultimate_playable_boards(&node->position);
    uint64_t features = 0;
    while (boards)
        features |= node->features[grid_pop(&boards)];
    return ((features >> (side * FEATURES_PER_SIDE + FEATURE_THREATS)) & GRID_FULL) != 0;
}

/* Whether every way to play on ends in a draw. */
static inline bool node_is_dead(const Node *node, const Lines *lines) {
    return node->position.tiebreak == ULTIMATE_TIEBREAK_DRAW &&
           !(node_live_lines(node, lines, SIDE_X) | node_live_lines(node, lines, SIDE_O));
}

/* Equal for positions that differ only inside closed boards. */
uint64_t node_hash(const Node *node);

#endif

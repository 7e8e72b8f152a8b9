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

static inline uint64_t node_side_features(const Node *node, const Lines *lines, int board, int side,
                                          unsigned own, unsigned other) {
    unsigned live = UINT8_MAX ^ lines->touched[other];
    unsigned threats = lines->completing[own] & ~other;
    unsigned progress = ((live & lines->touched[own]) != 0) + (threats != 0);
    unsigned outlook = node_stake(node, lines, side, board) * PROGRESS_STEPS + progress;
    uint64_t features = own << FEATURE_MARKS | threats << FEATURE_THREATS |
                        (unsigned)(live != 0) << (FEATURE_OUTLOOK + outlook);
    return features << (side * FEATURES_PER_SIDE);
}

/* The features of an open board, were the side to move to add the marks `extra` to it. */
static inline uint64_t node_board_features(const Node *node, const Lines *lines, int board,
                                           unsigned extra) {
    int side = node->position.turn;
    unsigned own = node->position.cells[side][board] | extra;
    unsigned other = node->position.cells[side ^ 1][board];
    return node_side_features(node, lines, board, side, own, other) |
           node_side_features(node, lines, board, side ^ 1, other, own);
}

static inline bool features_threaten(uint64_t features, int side) {
    return ((features >> (side * FEATURES_PER_SIDE + FEATURE_THREATS)) & GRID_FULL) != 0;
}

/* A quiet move leaves its board open and no more hopeless, so other boards keep their features. */
static inline bool node_is_quiet(const Node *node, const Lines *lines, int board, int cell) {
    int side = node->position.turn;
    unsigned own = node->position.cells[side][board];
    unsigned marks = own | grid_bit(cell);
    return !(grid_has(lines->completing[own], cell) |
             ((marks | node->position.cells[side ^ 1][board]) == GRID_FULL) |
             ((lines->touched[marks] == UINT8_MAX) & (lines->touched[own] != UINT8_MAX)));
}

/* Brings a node up to date with its position, after a move in `board` that was not quiet. */
void node_settle_board(Node *node, const Lines *lines, int board);

static inline void node_play(Node *child, const Node *parent, const Lines *lines, GameMove move) {
    int board = ultimate_move_board(move);
    int cell = ultimate_move_cell(move);
    *child = *parent;
    ultimate_play(&child->position, move);
    child->changed = grid_bit(board);
    if (node_is_quiet(parent, lines, board, cell))
        child->features[board] = node_board_features(parent, lines, board, grid_bit(cell));
    else
        node_settle_board(child, lines, board);
}

/* The features of the board to play in, or 0 for a free move. */
static inline uint64_t node_focused(const Node *node) {
    int board = node->position.next_board;
    return board == ULTIMATE_ANY_BOARD ? 0 : node->features[board];
}

/* The boards in which one move would give the side a line of boards. */
static inline unsigned node_winning_boards(const Node *node, const Lines *lines, int side) {
    unsigned winning = 0;
    for (unsigned left = lines->completing[node->position.won[side]]; left;) {
        int board = grid_pop(&left);
        winning |= (unsigned)features_threaten(node->features[board], side) << board;
    }
    return winning;
}

static inline bool node_can_win(const Node *node, const Lines *lines) {
    return (node_winning_boards(node, lines, node->position.turn) &
            ultimate_playable_boards(&node->position)) != 0;
}

/* Whether every way to play on ends in a draw. */
static inline bool node_is_dead(const Node *node, const Lines *lines) {
    return node->position.tiebreak == ULTIMATE_TIEBREAK_DRAW &&
           !(node_live_lines(node, lines, SIDE_X) | node_live_lines(node, lines, SIDE_O));
}

/* Equal for positions that differ only inside closed boards. */
uint64_t node_hash(const Node *node);

#endif

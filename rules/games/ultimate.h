/* Ultimate Tic-Tac-Toe: the position and its moves, inline so that a search pays for no calls. */
#ifndef MORPION_RULES_GAMES_ULTIMATE_H
#define MORPION_RULES_GAMES_ULTIMATE_H

#include <string.h>

#include "rules/game.h"
#include "rules/games/grid.h"

enum { ULTIMATE_CELLS = 81, ULTIMATE_ANY_BOARD = GRID_SQUARES };

typedef enum { ULTIMATE_TIEBREAK_DRAW, ULTIMATE_TIEBREAK_MOST_BOARDS } UltimateTiebreak;

/* It has no padding, so that equal positions have equal bytes. */
typedef struct {
    uint16_t cells[2][GRID_SQUARES]; /* by side, then by small board */
    uint16_t won[2];                 /* small boards, by side */
    uint16_t closed;                 /* small boards that are won or drawn */
    uint8_t next_board;              /* an open board, or ULTIMATE_ANY_BOARD */
    uint8_t turn;                    /* a Side */
    uint8_t tiebreak;                /* an UltimateTiebreak */
    bool is_over;
} UltimatePosition;

_Static_assert(sizeof(UltimatePosition) <= sizeof(GameState), "a position fits in a GameState");

extern const Game ULTIMATE_GAME;

static inline UltimatePosition ultimate_load(const GameState *state) {
    UltimatePosition position;
    memcpy(&position, state, sizeof position);
    return position;
}

static inline void ultimate_store(GameState *state, const UltimatePosition *position) {
    *state = (GameState){0};
    memcpy(state, position, sizeof *position);
}

/* Moves are dense, from 0 to 80, so that they can index a table. */
static inline GameMove ultimate_make_move(int board, int cell) {
    return (GameMove)(board * GRID_SQUARES + cell);
}

static inline int ultimate_move_board(GameMove move) {
    return move / GRID_SQUARES;
}

static inline int ultimate_move_cell(GameMove move) {
    return move % GRID_SQUARES;
}

static inline unsigned ultimate_empty_cells(const UltimatePosition *position, int board) {
    return GRID_FULL ^ (position->cells[SIDE_X][board] | position->cells[SIDE_O][board]);
}

static inline unsigned ultimate_playable_boards(const UltimatePosition *position) {
    if (position->next_board != ULTIMATE_ANY_BOARD)
        return grid_bit(position->next_board);
    return position->is_over ? 0 : GRID_FULL ^ position->closed;
}

static inline int ultimate_list_moves(const UltimatePosition *position,
                                      GameMove moves[ULTIMATE_CELLS]) {
    int count = 0;
    for (unsigned boards = ultimate_playable_boards(position); boards;) {
        int board = grid_pop(&boards);
        for (unsigned cells = ultimate_empty_cells(position, board); cells;)
            moves[count++] = ultimate_make_move(board, grid_pop(&cells));
    }
    return count;
}

static inline void ultimate_close_board(UltimatePosition *position, int board, bool is_won) {
    position->closed |= grid_bit(board);
    if (is_won)
        position->won[position->turn] |= grid_bit(board);
    position->is_over =
        position->closed == GRID_FULL || grid_has_line(position->won[position->turn]);
}

/* `move` must be legal. */
static inline void ultimate_play(UltimatePosition *position, GameMove move) {
    int board = ultimate_move_board(move);
    int cell = ultimate_move_cell(move);
    position->cells[position->turn][board] |= grid_bit(cell);
    bool is_won = grid_has_line(position->cells[position->turn][board]);
    if (is_won || !ultimate_empty_cells(position, board))
        ultimate_close_board(position, board, is_won);
    /* Only now, because the move may have closed the very board that it points to. */
    bool is_free = position->is_over || grid_has(position->closed, cell);
    position->next_board = (uint8_t)(is_free ? ULTIMATE_ANY_BOARD : cell);
    position->turn ^= 1U;
}

static inline GameResult ultimate_result(const UltimatePosition *position) {
    if (!position->is_over)
        return (GameResult){NULL, SIDE_NONE};
    Side mover = side_other((Side)position->turn);
    if (grid_has_line(position->won[mover]))
        return (GameResult){"line", mover};
    int lead = grid_count(position->won[SIDE_X]) - grid_count(position->won[SIDE_O]);
    if (position->tiebreak == ULTIMATE_TIEBREAK_MOST_BOARDS && lead != 0)
        return (GameResult){"most_boards", lead > 0 ? SIDE_X : SIDE_O};
    return (GameResult){"no_moves", SIDE_NONE};
}

#endif

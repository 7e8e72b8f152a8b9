/* A 3x3 grid as a bitboard: bit n is square n in reading order. An octal digit is then one row,
 * with the top row last. */
#ifndef MORPION_RULES_GAMES_GRID_H
#define MORPION_RULES_GAMES_GRID_H

#include <stdbool.h>

enum {
    GRID_WIDTH = 3,
    GRID_SQUARES = 9,
    GRID_FULL = 0777,
    GRID_LEFT_COLUMN = 0111,
    GRID_FALLING_DIAGONAL = 0421,
    GRID_RISING_DIAGONAL = 0124,
};

static inline unsigned grid_bit(int square) {
    return 1U << square;
}

static inline bool grid_has(unsigned squares, int square) {
    return (squares >> square) & 1U;
}

static inline int grid_count(unsigned squares) {
    return __builtin_popcount(squares);
}

/* `squares` must not be empty. */
static inline int grid_first(unsigned squares) {
    return __builtin_ctz(squares);
}

/* Removes the first square, which must exist, and returns it. */
static inline int grid_pop(unsigned *squares) {
    int square = grid_first(*squares);
    *squares &= *squares - 1;
    return square;
}

/* Free of branches, which a search would mispredict. */
static inline bool grid_has_line(unsigned squares) {
    unsigned rows = squares & (squares >> 1) & (squares >> 2) & GRID_LEFT_COLUMN;
    unsigned columns = squares & (squares >> 3) & (squares >> 6);
    unsigned falling = (squares & GRID_FALLING_DIAGONAL) == GRID_FALLING_DIAGONAL;
    unsigned rising = (squares & GRID_RISING_DIAGONAL) == GRID_RISING_DIAGONAL;
    return (rows | columns | falling | rising) != 0;
}

#endif

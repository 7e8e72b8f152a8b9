#include "rules/engine/gist.h"

#include "rules/games/tempest.h"
#include "rules/games/ultimate.h"

/* A symmetry of the 3x3 grid is a set of these. */
enum { SWAP_SIDES = 1, SWAP_TOP_AND_BOTTOM = 2, SWAP_ROWS_AND_COLUMNS = 4, GRID_SYMMETRIES = 8 };

static int turn_square(int square, int symmetry) {
    int row = square / GRID_WIDTH, column = square % GRID_WIDTH;
    if (symmetry & SWAP_SIDES)
        column = GRID_WIDTH - 1 - column;
    if (symmetry & SWAP_TOP_AND_BOTTOM)
        row = GRID_WIDTH - 1 - row;
    return symmetry & SWAP_ROWS_AND_COLUMNS ? column * GRID_WIDTH + row : row * GRID_WIDTH + column;
}

static uint16_t turn_squares(unsigned squares, int symmetry) {
    unsigned turned = 0;
    while (squares)
        turned |= grid_bit(turn_square(grid_pop(&squares), symmetry));
    return (uint16_t)turned;
}

/* In both games, a gist puts the side to move in x's place. */

/* It leaves out the tie-break, and the marks on boards that are closed. */
static void ultimate_gist(const GameState *state, int symmetry, GameState *out) {
    UltimatePosition position = ultimate_load(state);
    UltimatePosition gist = {.closed = turn_squares(position.closed, symmetry),
                             .next_board = position.next_board};
    if (position.next_board != ULTIMATE_ANY_BOARD)
        gist.next_board = (uint8_t)turn_square(position.next_board, symmetry);
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        int place = side == position.turn ? SIDE_X : SIDE_O;
        gist.won[place] = turn_squares(position.won[side], symmetry);
        for (int board = 0; board < GRID_SQUARES; board++)
            if (!grid_has(position.closed, board))
                gist.cells[place][turn_square(board, symmetry)] =
                    turn_squares(position.cells[side][board], symmetry);
    }
    ultimate_store(out, &gist);
}

/* It leaves out the scores, the limits, the count of plies, and the tiles' names as against their
 * effects. The pawns show whether any are still to be placed. */
static void tempest_gist(const GameState *state, int symmetry, GameState *out) {
    TempestPosition position = tempest_load(state);
    Side mover = tempest_turn(&position);
    TempestPosition gist = {.pawns = {turn_squares(position.pawns[mover], symmetry),
                                      turn_squares(position.pawns[side_other(mover)], symmetry),
                                      turn_squares(position.pawns[TEMPEST_NEUTRAL], symmetry)},
                            .face_down = turn_squares(position.face_down, symmetry),
                            .must_move = position.must_move};
    if (position.must_move != TEMPEST_NONE)
        gist.must_move = (uint8_t)turn_square(position.must_move, symmetry);
    for (int square = 0; square < GRID_SQUARES; square++)
        gist.tiles[turn_square(square, symmetry)] = (uint8_t)tempest_tile_effect(&position, square);
    tempest_store(out, &gist);
}

static void whole_position(const GameState *state, int symmetry, GameState *out) {
    (void)symmetry;
    *out = *state;
}

typedef struct {
    const Game *game;
    int symmetries;
    void (*gist)(const GameState *state, int symmetry, GameState *out);
} GistKind;

static const GistKind *kind_of(const Game *game) {
    static const GistKind KINDS[] = {
        {&ULTIMATE_GAME, GRID_SYMMETRIES, ultimate_gist},
        {&TEMPEST_GAME, SWAP_SIDES + 1, tempest_gist}, /* gravity tells top from bottom */
        {NULL, 1, whole_position},                     /* any other game */
    };
    const GistKind *kind = KINDS;
    while (kind->game && kind->game != game)
        kind++;
    return kind;
}

int gist_symmetries(const Game *game) {
    return kind_of(game)->symmetries;
}

GameState gist_of(const Game *game, const GameState *state, int symmetry) {
    GameState gist;
    kind_of(game)->gist(state, symmetry, &gist);
    return gist;
}

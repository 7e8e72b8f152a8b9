/* Tempest: the position and its moves, inline so that a search pays for no calls. */
#ifndef MORPION_RULES_GAMES_TEMPEST_H
#define MORPION_RULES_GAMES_TEMPEST_H

#include <string.h>

#include "rules/game.h"
#include "rules/games/grid.h"

typedef enum {
    TILE_TRANSLATION,
    TILE_ELEVATOR,
    TILE_GRAVITY,
    TILE_MIRROR,
    TILE_VEIL,
    TILE_FATE,
    TILE_SATELLITE,
    TILE_CONVERSION,
    TILE_ELLIPSIS,
    TILE_NONE, /* no effect */
    TEMPEST_EFFECTS,
} TempestTile;

enum {
    TEMPEST_MAX_MOVES = 18, /* three pawns to two tiles that both act as fate */
    TEMPEST_PLACING_PLIES = 6,
    TEMPEST_DORMANT_PLIES = 5, /* those without effects */
    TEMPEST_PRINTED_POINTS = 9,
    TEMPEST_MAX_POINTS = 30,
    TEMPEST_NEUTRAL = 2, /* follows the two sides in `pawns` */
};

/* Squares, and the other values that a part of a move can have. */
enum {
    TEMPEST_A1 = 0,
    TEMPEST_C1 = 2,
    TEMPEST_B2 = 4,
    TEMPEST_A3 = 6,
    TEMPEST_C3 = 8,
    TEMPEST_LEFT,
    TEMPEST_RIGHT,
    TEMPEST_NONE,
};

/* It has no padding, so that equal positions have equal bytes. */
typedef struct {
    uint16_t pawns[3]; /* by side, then TEMPEST_NEUTRAL */
    uint16_t face_down;
    uint16_t ply, max_plies;
    uint16_t max_quiet_plies;    /* GAME_MAX_PLIES if there is no such limit */
    uint16_t last_ply;           /* where the nearer limit ends the game, unless a score rises */
    uint8_t tiles[GRID_SQUARES]; /* for each square: see tempest_make_tile */
    uint8_t score[2];
    uint8_t must_move; /* the square that fate named, or TEMPEST_NONE */
    uint8_t points;    /* the winning score */
    uint8_t unused[3];
} TempestPosition;

_Static_assert(sizeof(TempestPosition) <= sizeof(GameState), "a position fits in a GameState");

extern const Game TEMPEST_GAME;
extern const GameWord TEMPEST_TILES[TEMPEST_EFFECTS]; /* the last is the blank effect */

static inline TempestPosition tempest_load(const GameState *state) {
    TempestPosition position;
    memcpy(&position, state, sizeof position);
    return position;
}

static inline void tempest_store(GameState *state, const TempestPosition *position) {
    *state = (GameState){0};
    memcpy(state, position, sizeof *position);
}

/* A tile's name and its effect share a byte, so that they move as one. */
static inline uint8_t tempest_make_tile(int name, int effect) {
    return (uint8_t)(effect << 4 | name);
}

static inline TempestTile tempest_tile_name(const TempestPosition *position, int square) {
    return (TempestTile)(position->tiles[square] & 0xf);
}

static inline TempestTile tempest_tile_effect(const TempestPosition *position, int square) {
    return (TempestTile)(position->tiles[square] >> 4);
}

static inline int tempest_points_needed(const TempestPosition *position, Side side) {
    return position->points - position->score[side];
}

/* Counts quiet plies from here. */
static inline void tempest_set_last_ply(TempestPosition *position) {
    int quiet_end = position->ply + position->max_quiet_plies;
    position->last_ply =
        (uint16_t)(quiet_end < position->max_plies ? quiet_end : position->max_plies);
}

/* `from` is TEMPEST_NONE for a new pawn, and so is `choice` when the effect asks for none. */
static inline GameMove tempest_make_move(int from, int to, int choice) {
    return (GameMove)(from << 8 | to << 4 | choice);
}

static inline int tempest_move_from(GameMove move) {
    return move >> 8;
}

static inline int tempest_move_to(GameMove move) {
    return (move >> 4) & 0xf;
}

static inline int tempest_move_choice(GameMove move) {
    return move & 0xf;
}

static inline Side tempest_turn(const TempestPosition *position) {
    return position->ply % 2 ? SIDE_O : SIDE_X;
}

static inline bool tempest_is_over(const TempestPosition *position) {
    return position->score[SIDE_X] == position->points ||
           position->score[SIDE_O] == position->points || position->ply == position->last_ply;
}

static inline unsigned tempest_free_squares(const TempestPosition *position) {
    const uint16_t *pawns = position->pawns;
    return GRID_FULL ^ (pawns[SIDE_X] | pawns[SIDE_O] | pawns[TEMPEST_NEUTRAL]);
}

/* Where a move may start, as a set; it holds only TEMPEST_NONE while pawns are being placed. */
static inline unsigned tempest_origins(const TempestPosition *position) {
    if (position->ply < TEMPEST_PLACING_PLIES)
        return grid_bit(TEMPEST_NONE);
    if (position->must_move != TEMPEST_NONE)
        return grid_bit(position->must_move);
    return position->pawns[tempest_turn(position)];
}

static inline bool tempest_is_dormant(const TempestPosition *position, int square) {
    return position->ply < TEMPEST_DORMANT_PLIES || grid_has(position->face_down, square);
}

/* The effect that landing on `to` would trigger. */
static inline TempestTile tempest_effect_at(const TempestPosition *position, int to) {
    return tempest_is_dormant(position, to) ? TILE_NONE : tempest_tile_effect(position, to);
}

static inline int tempest_opposite_corner(int corner) {
    return TEMPEST_C3 - corner;
}

/* The top corner of each diagonal that has a pawn at both ends. */
static inline unsigned tempest_mirror_corners(unsigned free_squares) {
    unsigned falling = grid_bit(TEMPEST_A1) | grid_bit(TEMPEST_C3);
    unsigned rising = grid_bit(TEMPEST_C1) | grid_bit(TEMPEST_A3);
    return (free_squares & falling ? 0 : grid_bit(TEMPEST_A1)) |
           (free_squares & rising ? 0 : grid_bit(TEMPEST_C1));
}

/* The choices that the effect offers, as a set; empty if it takes none or is not possible. */
static inline unsigned tempest_choices(const TempestPosition *position, int from, int to) {
    unsigned free_squares =
        (tempest_free_squares(position) ^ grid_bit(from) ^ grid_bit(to)) & GRID_FULL;
    switch (tempest_effect_at(position, to)) {
    case TILE_TRANSLATION:
        return grid_bit(TEMPEST_LEFT) | grid_bit(TEMPEST_RIGHT);
    case TILE_ELEVATOR:
        return ((unsigned)GRID_LEFT_COLUMN << (to % GRID_WIDTH)) ^ grid_bit(to);
    case TILE_MIRROR:
        return tempest_mirror_corners(free_squares);
    case TILE_VEIL:
        return free_squares & ~(unsigned)position->face_down;
    case TILE_FATE:
        return position->pawns[side_other(tempest_turn(position))];
    case TILE_SATELLITE:
        return free_squares;
    default:
        return 0;
    }
}

static inline int tempest_list_moves(const TempestPosition *position,
                                     GameMove moves[TEMPEST_MAX_MOVES]) {
    int count = 0;
    for (unsigned origins = tempest_is_over(position) ? 0 : tempest_origins(position); origins;) {
        int from = grid_pop(&origins);
        for (unsigned targets = tempest_free_squares(position); targets;) {
            int to = grid_pop(&targets);
            unsigned choices = tempest_choices(position, from, to);
            if (!choices)
                moves[count++] = tempest_make_move(from, to, TEMPEST_NONE);
            while (choices)
                moves[count++] = tempest_make_move(from, to, grid_pop(&choices));
        }
    }
    return count;
}

static inline uint16_t tempest_swap_bits(unsigned squares, int first, int second) {
    unsigned differ = ((squares >> first) ^ (squares >> second)) & 1U;
    return (uint16_t)(squares ^ (differ << first) ^ (differ << second));
}

static inline void tempest_swap_pawns(TempestPosition *position, int first, int second) {
    for (int owner = 0; owner <= TEMPEST_NEUTRAL; owner++)
        position->pawns[owner] = tempest_swap_bits(position->pawns[owner], first, second);
}

/* Takes a tile to `to` in steps of `stride`; the tiles on its way close up behind it. Every tile
 * keeps its pawn and its face. */
static inline void tempest_slide_tile(TempestPosition *position, int from, int to, int stride) {
    int step = to > from ? stride : -stride;
    for (int square = from; square != to; square += step) {
        uint8_t tile = position->tiles[square];
        position->tiles[square] = position->tiles[square + step];
        position->tiles[square + step] = tile;
        position->face_down = tempest_swap_bits(position->face_down, square, square + step);
        tempest_swap_pawns(position, square, square + step);
    }
}

static inline void tempest_shift_row(TempestPosition *position, int square, int direction) {
    int first = square - square % GRID_WIDTH;
    int last = first + GRID_WIDTH - 1;
    if (direction == TEMPEST_LEFT)
        tempest_slide_tile(position, first, last, 1);
    else
        tempest_slide_tile(position, last, first, 1);
}

/* Each pass drops by one floor the pawns that are above a free tile. No pawn needs a third. */
static inline void tempest_drop_pawns(TempestPosition *position) {
    for (int pass = 0; pass < GRID_WIDTH - 1; pass++) {
        unsigned above_free = tempest_free_squares(position) >> GRID_WIDTH;
        for (int owner = 0; owner <= TEMPEST_NEUTRAL; owner++) {
            unsigned falling = position->pawns[owner] & above_free;
            position->pawns[owner] ^= falling | (falling << GRID_WIDTH);
        }
    }
}

static inline void tempest_raise_scores(TempestPosition *position) {
    for (int side = SIDE_X; side <= SIDE_O; side++)
        if (tempest_points_needed(position, side) > 1)
            position->score[side]++;
}

static inline void tempest_apply_choice(TempestPosition *position, TempestTile effect, int to,
                                        int choice) {
    switch (effect) {
    case TILE_TRANSLATION:
        tempest_shift_row(position, to, choice);
        break;
    case TILE_ELEVATOR:
        tempest_slide_tile(position, to, choice, GRID_WIDTH);
        break;
    case TILE_MIRROR:
        tempest_swap_pawns(position, choice, tempest_opposite_corner(choice));
        break;
    case TILE_VEIL:
        position->face_down |= grid_bit(choice);
        break;
    case TILE_FATE:
        position->must_move = (uint8_t)choice;
        break;
    case TILE_SATELLITE:
        position->pawns[TEMPEST_NEUTRAL] = (uint16_t)grid_bit(choice);
        break;
    default:
        break;
    }
}

static inline void tempest_apply_effect(TempestPosition *position, TempestTile effect,
                                        GameMove move) {
    if (tempest_move_choice(move) != TEMPEST_NONE)
        tempest_apply_choice(position, effect, tempest_move_to(move), tempest_move_choice(move));
    else if (effect == TILE_GRAVITY)
        tempest_drop_pawns(position);
    else if (effect == TILE_ELLIPSIS)
        tempest_raise_scores(position);
}

/* `move` must be legal. */
static inline void tempest_play(TempestPosition *position, GameMove move) {
    Side mover = tempest_turn(position);
    int to = tempest_move_to(move);
    TempestTile effect = tempest_effect_at(position, to);
    int points_before = position->score[SIDE_X] + position->score[SIDE_O];
    position->pawns[mover] ^= (grid_bit(tempest_move_from(move)) | grid_bit(to)) & GRID_FULL;
    position->face_down &= ~grid_bit(to);
    position->must_move = TEMPEST_NONE;
    tempest_apply_effect(position, effect, move);
    unsigned converted = effect == TILE_CONVERSION ? position->pawns[TEMPEST_NEUTRAL] : 0;
    position->score[mover] += grid_has_line(position->pawns[mover] | converted);
    position->ply++;
    if (position->last_ply < position->max_plies &&
        position->score[SIDE_X] + position->score[SIDE_O] > points_before)
        tempest_set_last_ply(position);
    if (tempest_is_over(position))
        position->must_move = TEMPEST_NONE;
}

static inline GameResult tempest_result(const TempestPosition *position) {
    if (!tempest_is_over(position))
        return (GameResult){NULL, SIDE_NONE};
    const char *limit = position->ply == position->max_plies ? "move_limit" : "quiet_limit";
    if (position->score[SIDE_X] == position->score[SIDE_O])
        return (GameResult){limit, SIDE_NONE};
    Side leader = position->score[SIDE_X] > position->score[SIDE_O] ? SIDE_X : SIDE_O;
    return (GameResult){tempest_points_needed(position, leader) ? limit : "points", leader};
}

#endif

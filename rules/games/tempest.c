/* Puts Tempest behind the game interface. */
#include "rules/games/tempest.h"

#include "rules/games/tempest_text.h"
#include "rules/options.h"

enum { SLOT_TILES, SLOT_MAX_PLIES = GRID_SQUARES, SLOT_POINTS, SLOT_MAX_QUIET_PLIES, SLOT_EFFECTS };

const GameWord TEMPEST_TILES[TEMPEST_EFFECTS] = {
    [TILE_TRANSLATION] = {"translation"},
    [TILE_ELEVATOR] = {"elevator", {"ascenseur"}},
    [TILE_GRAVITY] = {"gravity", {"gravité", "gravite"}},
    [TILE_MIRROR] = {"mirror", {"miroir"}},
    [TILE_VEIL] = {"veil", {"voile"}},
    [TILE_FATE] = {"fate", {"destin"}},
    [TILE_SATELLITE] = {"satellite"},
    [TILE_CONVERSION] = {"conversion"},
    [TILE_ELLIPSIS] = {"ellipsis", {"ellipse"}},
    [TILE_NONE] = {"blank", {"vierge"}},
};

static const GameOption OPTIONS[] = {
    {
        .name = "tiles",
        .description = "The nine tiles, each once, in reading order; shuffled if left out.",
        .kind = OPTION_SHUFFLE,
        .slot = SLOT_TILES,
        .words = TEMPEST_TILES,
        .word_count = GRID_SQUARES,
    },
    {
        .name = "max_plies",
        .description = "After this many plies the higher score wins, and equal scores draw.",
        .kind = OPTION_NUMBER,
        .slot = SLOT_MAX_PLIES,
        .min = 10,
        .max = GAME_MAX_PLIES,
        .fallback = GAME_MAX_PLIES,
    },
    {
        .name = "points",
        .description = "The winning score.",
        .kind = OPTION_NUMBER,
        .slot = SLOT_POINTS,
        .min = 1,
        .max = TEMPEST_MAX_POINTS,
        .fallback = TEMPEST_PRINTED_POINTS,
        .is_variant = true,
    },
    {
        .name = "effects",
        .description = "What a tile does instead of its own effect: another tile's, or blank.",
        .kind = OPTION_MAP,
        .slot = SLOT_EFFECTS,
        .words = TEMPEST_TILES,
        .word_count = TEMPEST_EFFECTS,
        .key_count = GRID_SQUARES,
        .is_variant = true,
    },
    {
        .name = "max_quiet_plies",
        .description = "After this many plies in a row without a point the higher score wins, and "
                       "equal scores draw; 0 is no limit.",
        .kind = OPTION_NUMBER,
        .slot = SLOT_MAX_QUIET_PLIES,
        .min = 10,
        .max = GAME_MAX_PLIES,
        .is_variant = true,
    },
};

static void start(GameState *state, const GameOptions *options) {
    const int16_t *slots = options->slots;
    const GameOption *effects = options_find_kind(&TEMPEST_GAME, OPTION_MAP);
    TempestPosition position = {
        .pawns[TEMPEST_NEUTRAL] = (uint16_t)grid_bit(TEMPEST_B2),
        .max_plies = (uint16_t)slots[SLOT_MAX_PLIES],
        .max_quiet_plies =
            (uint16_t)(slots[SLOT_MAX_QUIET_PLIES] ? slots[SLOT_MAX_QUIET_PLIES] : GAME_MAX_PLIES),
        .points = (uint8_t)slots[SLOT_POINTS],
        .must_move = TEMPEST_NONE,
    };
    tempest_set_last_ply(&position);
    for (int square = 0; square < GRID_SQUARES; square++) {
        int name = slots[SLOT_TILES + square];
        position.tiles[square] = tempest_make_tile(name, options_mapped(effects, options, name));
    }
    tempest_store(state, &position);
}

static int legal_moves(const GameState *state, GameMove moves[GAME_MAX_MOVES]) {
    TempestPosition position = tempest_load(state);
    return tempest_list_moves(&position, moves);
}

static void play(GameState *state, GameMove move) {
    TempestPosition position = tempest_load(state);
    tempest_play(&position, move);
    tempest_store(state, &position);
}

static GameResult result(const GameState *state) {
    TempestPosition position = tempest_load(state);
    return tempest_result(&position);
}

static int score(const GameState *state, Side side) {
    return tempest_load(state).score[side];
}

static int piece_set_off(const GameState *state, GameMove move) {
    TempestPosition position = tempest_load(state);
    int to = tempest_move_to(move);
    return tempest_is_dormant(&position, to) ? -1 : (int)tempest_tile_name(&position, to);
}

const Game TEMPEST_GAME = {
    .word = {"tempest", {"tempête", "tempete"}},
    .name = "Tempest",
    .options = OPTIONS,
    .option_count = sizeof OPTIONS / sizeof OPTIONS[0],
    .start = start,
    .legal_moves = legal_moves,
    .play = play,
    .result = result,
    .parse_move = tempest_parse_move,
    .rules = (const GameRule[]){{"game_over", "game is over"},
                                {"notation", "a move is"},
                                {"fated_pawn", "fate names"},
                                {"not_your_pawn", "no pawn of yours"},
                                {"square_taken", "is not free"},
                                {"needless_choice", "no choice"},
                                {"missing_choice", "needs a choice"},
                                {"wrong_choice", "can only choose"},
                                {0}},
    .format_move = tempest_format_move,
    .describe = tempest_describe,
    .draw = tempest_draw,
    .score = score,
    .piece_set_off = piece_set_off,
};

/* Puts Tempest behind the game interface. */
#include "rules/games/tempest.h"

#include "rules/games/tempest_text.h"

enum { SLOT_TILES = 0, SLOT_MAX_PLIES = GRID_SQUARES };

const GameWord TEMPEST_TILES[GRID_SQUARES] = {
    [TILE_TRANSLATION] = {"translation"},
    [TILE_ELEVATOR] = {"elevator", {"ascenseur"}},
    [TILE_GRAVITY] = {"gravity", {"gravité", "gravite"}},
    [TILE_MIRROR] = {"mirror", {"miroir"}},
    [TILE_VEIL] = {"veil", {"voile"}},
    [TILE_FATE] = {"fate", {"destin"}},
    [TILE_SATELLITE] = {"satellite"},
    [TILE_CONVERSION] = {"conversion"},
    [TILE_ELLIPSIS] = {"ellipsis", {"ellipse"}},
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
};

static void start(GameState *state, const GameOptions *options) {
    TempestPosition position = {
        .pawns[TEMPEST_NEUTRAL] = (uint16_t)grid_bit(TEMPEST_B2),
        .max_plies = (uint16_t)options->slots[SLOT_MAX_PLIES],
        .must_move = TEMPEST_NONE,
    };
    for (int square = 0; square < GRID_SQUARES; square++)
        position.tiles[square] = (uint8_t)options->slots[SLOT_TILES + square];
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
    .format_move = tempest_format_move,
    .describe = tempest_describe,
    .draw = tempest_draw,
};

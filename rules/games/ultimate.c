/* Puts Ultimate Tic-Tac-Toe behind the game interface. */
#include "rules/games/ultimate.h"

#include "rules/games/ultimate_text.h"

enum { SLOT_TIEBREAK };

static const GameWord TIEBREAKS[] = {
    [ULTIMATE_TIEBREAK_DRAW] = {"draw"},
    [ULTIMATE_TIEBREAK_MOST_BOARDS] = {"most_boards"},
};

static const GameOption OPTIONS[] = {{
    .name = "tiebreak",
    .description = "When every board is closed and no three are in a row: a draw, or a win for "
                   "the side with more boards.",
    .kind = OPTION_CHOICE,
    .slot = SLOT_TIEBREAK,
    .words = TIEBREAKS,
    .word_count = sizeof TIEBREAKS / sizeof TIEBREAKS[0],
    .fallback = ULTIMATE_TIEBREAK_DRAW,
}};

static void start(GameState *state, const GameOptions *options) {
    UltimatePosition position = {
        .next_board = ULTIMATE_ANY_BOARD,
        .turn = SIDE_X,
        .tiebreak = (uint8_t)options->slots[SLOT_TIEBREAK],
    };
    ultimate_store(state, &position);
}

static int legal_moves(const GameState *state, GameMove moves[GAME_MAX_MOVES]) {
    UltimatePosition position = ultimate_load(state);
    return ultimate_list_moves(&position, moves);
}

static void play(GameState *state, GameMove move) {
    UltimatePosition position = ultimate_load(state);
    ultimate_play(&position, move);
    ultimate_store(state, &position);
}

static GameResult result(const GameState *state) {
    UltimatePosition position = ultimate_load(state);
    return ultimate_result(&position);
}

static int score(const GameState *state, Side side) {
    return grid_count(ultimate_load(state).won[side]);
}

const Game ULTIMATE_GAME = {
    .word = {"ultimate", {"ultimate tic-tac-toe", "morpion ultime", "morpion-ultime", "ultime"}},
    .name = "Ultimate Tic-Tac-Toe",
    .options = OPTIONS,
    .option_count = sizeof OPTIONS / sizeof OPTIONS[0],
    .start = start,
    .legal_moves = legal_moves,
    .play = play,
    .result = result,
    .parse_move = ultimate_parse_move,
    .rules = (const GameRule[]){{"game_over", "game is over"},
                                {"notation", "a move is"},
                                {"wrong_board", "you were sent"},
                                {"closed_board", "board is closed"},
                                {"square_taken", "already taken"},
                                {0}},
    .format_move = ultimate_format_move,
    .describe = ultimate_describe,
    .draw = ultimate_draw,
    .score = score,
    .grid_side = GRID_WIDTH * GRID_WIDTH,
};

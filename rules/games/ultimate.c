/* Puts Ultimate Tic-Tac-Toe behind the game interface, with its moves and positions as text. */
#include "rules/games/ultimate.h"

#include "rules/games/text.h"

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

enum { WIDTH = 9 };

static const char *const BOARD_NAMES[GRID_SQUARES] = {
    "top left",     "top middle",  "top right",     "middle left",  "centre",
    "middle right", "bottom left", "bottom middle", "bottom right",
};

static GameMove move_at(int row, int column) {
    return ultimate_make_move(row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
}

static SquareName name_cell(int board, int cell) {
    int row = board / 3 * 3 + cell / 3;
    int column = board % 3 * 3 + cell % 3;
    return text_name_square(row * WIDTH + column, WIDTH);
}

static char mark_cell(const UltimatePosition *position, GameMove move) {
    int board = ultimate_move_board(move);
    int cell = ultimate_move_cell(move);
    if (grid_has(position->cells[SIDE_X][board], cell))
        return 'x';
    return grid_has(position->cells[SIDE_O][board], cell) ? 'o' : '.';
}

static char mark_board(const UltimatePosition *position, int board) {
    if (!grid_has(position->closed, board))
        return '.';
    if (grid_has(position->won[SIDE_X], board))
        return 'x';
    return grid_has(position->won[SIDE_O], board) ? 'o' : '=';
}

static bool check_move(const UltimatePosition *position, GameMove move,
                       char reason[GAME_REASON_SIZE]) {
    int board = ultimate_move_board(move);
    int sent = position->next_board;
    if (sent != ULTIMATE_ANY_BOARD && sent != board)
        return text_refuse(reason, "you were sent to the %s board, %s to %s", BOARD_NAMES[sent],
                           name_cell(sent, 0).text, name_cell(sent, GRID_SQUARES - 1).text);
    char owner = mark_board(position, board);
    if (owner == '=')
        return text_refuse(reason, "the %s board is closed: it is drawn", BOARD_NAMES[board]);
    if (owner != '.')
        return text_refuse(reason, "the %s board is closed: %c won it", BOARD_NAMES[board], owner);
    if (mark_cell(position, move) != '.')
        return text_refuse(reason, "%s is already taken by %c",
                           name_cell(board, ultimate_move_cell(move)).text,
                           mark_cell(position, move));
    return true;
}

static bool read_move(const char *text, GameMove *move) {
    char folded[TEXT_FOLDED_SIZE];
    if (!text_fold(text, folded))
        return false;
    const char *cursor = folded;
    int square = text_read_square(&cursor, WIDTH);
    if (square < 0 || *cursor)
        return false;
    *move = move_at(square / WIDTH, square % WIDTH);
    return true;
}

static bool parse_move(const GameState *state, const char *text, GameMove *move,
                       char reason[GAME_REASON_SIZE]) {
    UltimatePosition position = ultimate_load(state);
    if (position.is_over)
        return text_refuse(reason, "the game is over");
    GameMove read = 0;
    if (!read_move(text, &read))
        return text_refuse(reason, "a move is a square from a1 to i9, such as e5");
    if (!check_move(&position, read, reason))
        return false;
    *move = read;
    return true;
}

static size_t format_move(GameMove move, char text[GAME_MOVE_TEXT_SIZE]) {
    SquareName name = name_cell(ultimate_move_board(move), ultimate_move_cell(move));
    memcpy(text, name.text, sizeof name.text);
    return sizeof name.text - 1;
}

static void describe_grid(const UltimatePosition *position, StateWriter *writer) {
    writer->begin_list(writer, "grid");
    for (int row = 0; row < WIDTH; row++) {
        char marks[WIDTH + 1] = "";
        for (int column = 0; column < WIDTH; column++)
            marks[column] = mark_cell(position, move_at(row, column));
        writer->text(writer, NULL, marks);
    }
    writer->end_list(writer);
}

static void describe_boards(const UltimatePosition *position, StateWriter *writer) {
    writer->begin_list(writer, "boards");
    for (int first = 0; first < GRID_SQUARES; first += GRID_WIDTH) {
        char marks[] = {mark_board(position, first), mark_board(position, first + 1),
                        mark_board(position, first + 2), '\0'};
        writer->text(writer, NULL, marks);
    }
    writer->end_list(writer);
}

static void describe(const GameState *state, StateWriter *writer) {
    UltimatePosition position = ultimate_load(state);
    describe_grid(&position, writer);
    describe_boards(&position, writer);
    if (position.next_board == ULTIMATE_ANY_BOARD)
        writer->text(writer, "next_board", NULL);
    else
        writer->number(writer, "next_board", position.next_board);
}

/* The first three rows carry a map of the small boards on their right. */
static void draw_row(const UltimatePosition *position, int row, TextBuffer *buffer) {
    text_append(buffer, "%d |", row + 1);
    for (int column = 0; column < WIDTH; column++)
        text_append(buffer, " %c%s", mark_cell(position, move_at(row, column)),
                    column % 3 == 2 ? " |" : "");
    if (row < GRID_WIDTH)
        text_append(buffer, "   %c %c %c", mark_board(position, row * 3),
                    mark_board(position, row * 3 + 1), mark_board(position, row * 3 + 2));
    text_append(buffer, "\n");
}

static void draw_next_board(const UltimatePosition *position, TextBuffer *buffer) {
    int board = position->next_board;
    if (board != ULTIMATE_ANY_BOARD)
        text_append(buffer, "next board: %s, %s to %s\n", BOARD_NAMES[board],
                    name_cell(board, 0).text, name_cell(board, GRID_SQUARES - 1).text);
    else if (!position->is_over)
        text_append(buffer, "next board: any that is open\n");
}

static void draw(const GameState *state, char drawing[GAME_DRAWING_SIZE]) {
    static const char border[] = "  +-------+-------+-------+";
    UltimatePosition position = ultimate_load(state);
    TextBuffer buffer = text_begin(drawing, GAME_DRAWING_SIZE);
    text_append(&buffer, "    a b c   d e f   g h i\n%s   boards\n", border);
    for (int row = 0; row < WIDTH; row++) {
        draw_row(&position, row, &buffer);
        if (row % 3 == 2)
            text_append(&buffer, "%s\n", border);
    }
    draw_next_board(&position, &buffer);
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
    .parse_move = parse_move,
    .rules = (const GameRule[]){{"game_over", "game is over"},
                                {"notation", "a move is"},
                                {"wrong_board", "you were sent"},
                                {"closed_board", "board is closed"},
                                {"square_taken", "already taken"},
                                {0}},
    .format_move = format_move,
    .describe = describe,
    .draw = draw,
    .score = score,
    .grid_side = WIDTH,
};

/* Each rule and ruling of Ultimate Tic-Tac-Toe, on a drawn board. */
#include <criterion/criterion.h>

#include "rules/games/ultimate.h"
#include "tests/rules/table.h"

enum { ANY = ULTIMATE_ANY_BOARD };

static void close_boards(UltimatePosition *position) {
    for (int board = 0; board < GRID_SQUARES; board++) {
        for (int side = SIDE_X; side <= SIDE_O; side++)
            if (grid_has_line(position->cells[side][board]))
                position->won[side] |= grid_bit(board);
        if (!ultimate_empty_cells(position, board))
            position->closed |= grid_bit(board);
    }
    position->closed |= position->won[SIDE_X] | position->won[SIDE_O];
}

/* Rows that are left out at the bottom are empty. Only the marks that matter are drawn, so the
 * sides' counts need not be even. */
static Table set_up(Side turn, int next_board, const char *marks) {
    UltimatePosition position = {.turn = (uint8_t)turn, .next_board = (uint8_t)next_board};
    for (int square = 0; *marks; marks++) {
        int row = square / 9;
        int column = square % 9;
        if (*marks == 'x' || *marks == 'o')
            position.cells[*marks == 'o'][row / 3 * 3 + column / 3] |=
                grid_bit(row % 3 * 3 + column % 3);
        square += *marks != ' ';
    }
    close_boards(&position);
    Table table = {.game = &ULTIMATE_GAME};
    ultimate_store(&table.state, &position);
    return table;
}

static Table with_most_boards(Table table) {
    UltimatePosition position = ultimate_load(&table.state);
    position.tiebreak = ULTIMATE_TIEBREAK_MOST_BOARDS;
    ultimate_store(&table.state, &position);
    return table;
}

/* The top left board is won, the top middle one drawn, and the top right one has one cell left:
 * i3, which points to an open board. */
static const char THREE_KINDS[] = "xxx xox xox"
                                  "o.. xoo xoo"
                                  "o.. oxx ox.";

/* Each side has four boards. The last cell, i7, wins the last board for x or draws it for o. */
static const char LAST_CELL[] = "xxx ooo xxx"
                                "... ... ..."
                                "... ... ..."
                                "xxx ooo ooo"
                                "... ... ..."
                                "... ... ..."
                                "ooo xxx xx."
                                "... ... oox"
                                "... ... xoo";

Test(ultimate, x_starts_on_any_cell) {
    Table table = table_start("ultimate", "");
    cr_assert_eq(table_count_moves(&table), 81);
    table_play(&table, "e5 d4");
    table_expect_drawing(&table, "    a b c   d e f   g h i\n"
                                 "  +-------+-------+-------+   boards\n"
                                 "1 | . . . | . . . | . . . |   . . .\n"
                                 "2 | . . . | . . . | . . . |   . . .\n"
                                 "3 | . . . | . . . | . . . |   . . .\n"
                                 "  +-------+-------+-------+\n"
                                 "4 | . . . | o . . | . . . |\n"
                                 "5 | . . . | . x . | . . . |\n"
                                 "6 | . . . | . . . | . . . |\n"
                                 "  +-------+-------+-------+\n"
                                 "7 | . . . | . . . | . . . |\n"
                                 "8 | . . . | . . . | . . . |\n"
                                 "9 | . . . | . . . | . . . |\n"
                                 "  +-------+-------+-------+\n"
                                 "next board: top left, a1 to c3\n");
}

Test(ultimate, the_cell_sends_the_opponent_to_its_board) {
    Table table = set_up(SIDE_X, ANY,
                         "x.. ... ..."
                         ".o. ... ..."
                         "... ... ...");
    table_play(&table, "g7");
    table_expect_member(&table, "next_board", "0");
    table_expect_moves(&table, "", "b1 c1 a2 c2 a3 b3 c3");
    table_expect_refusal(&table, "e5", "you were sent to the top left board, a1 to c3");
    table_play(&table, "c2");
    table_expect_refusal(&table, "a2", "you were sent to the middle right board, g4 to i6");
}

Test(ultimate, a_taken_cell_is_refused_and_does_not_use_up_the_turn) {
    Table table = set_up(SIDE_O, 0,
                         "x.. ... ..."
                         ".o. ... ..."
                         "... ... ...");
    table_expect_refusal(&table, "a1", "a1 is already taken by x");
    table_expect_refusal(&table, "b2", "b2 is already taken by o");
    table_play(&table, "b1");
    cr_assert_eq(ultimate_load(&table.state).cells[SIDE_O][0], grid_bit(1) | grid_bit(4));
}

Test(ultimate, a_row_a_column_or_a_diagonal_wins_a_board) {
    const char *cases[][2] = {
        {"c1", "['o..','...','...']"}, {"e3", "['.o.','...','...']"}, {"i3", "['..o','...','...']"},
        {"g3", "['..o','...','...']"}, {"a2", "['...','...','...']"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Table table = set_up(SIDE_O, ANY,
                             "oo. .o. oxo"
                             "... .o. .o."
                             "... ... ...");
        table_play(&table, cases[i][0]);
        table_expect_member(&table, "boards", cases[i][1]);
    }
}

Test(ultimate, a_board_that_nobody_can_win_is_drawn_only_when_full) {
    Table table = set_up(SIDE_X, 4, THREE_KINDS);
    table_play(&table, "f4");
    table_expect_member(&table, "boards", "['x=.','...','...']");
    table_expect_moves(&table, "", "i3");
    table_play(&table, "i3");
    table_expect_member(&table, "boards", "['x==','...','...']");
}

Test(ultimate, a_side_sent_to_a_won_or_drawn_board_plays_in_any_open_one) {
    const char *moves[] = {"d4", "e4"};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        Table table = set_up(SIDE_X, 4, THREE_KINDS);
        table_play(&table, moves[i]);
        table_expect_member(&table, "next_board", "null");
        cr_assert_eq(table_count_moves(&table), 1 + 6 * 9 - 1);
    }
}

Test(ultimate, a_closed_board_takes_no_move_even_on_an_empty_cell) {
    Table table = set_up(SIDE_O, ANY, THREE_KINDS);
    table_expect_moves(&table, "b", "b4 b5 b6 b7 b8 b9");
    table_expect_refusal(&table, "b2", "the top left board is closed: x won it");
    table_expect_refusal(&table, "e2", "the top middle board is closed: it is drawn");
}

Test(ultimate, being_sent_to_the_board_just_won_gives_a_free_move) {
    Table table = set_up(SIDE_X, 0,
                         ".xx ... ..."
                         "o.. ... ..."
                         "o.. ... ...");
    table_play(&table, "a1");
    table_expect_member(&table, "next_board", "null");
    cr_assert_eq(table_count_moves(&table), 8 * 9);
}

Test(ultimate, being_sent_to_the_board_just_drawn_gives_a_free_move) {
    Table table = set_up(SIDE_X, 0,
                         ".ox ... ..."
                         "xoo ... ..."
                         "oxx ... ...");
    table_play(&table, "a1");
    table_expect_member(&table, "boards", "['=..','...','...']");
    cr_assert_eq(table_count_moves(&table), 8 * 9);
}

Test(ultimate, three_won_boards_in_a_row_win_the_game) {
    Table table = set_up(SIDE_O, 2,
                         "ooo o.. ..."
                         "... .o. o.o"
                         "... ..o ...");
    table_play(&table, "h2");
    table_expect_end(&table, "line", SIDE_O);
    table_expect_member(&table, "next_board", "null");
}

Test(ultimate, three_drawn_boards_are_no_line) {
    Table table = set_up(SIDE_X, 2,
                         "xox xox xox"
                         "xoo xoo xoo"
                         "oxx oxx ox.");
    table_play(&table, "i3");
    table_expect_member(&table, "boards", "['===','...','...']");
    table_expect_live(&table);
}

Test(ultimate, a_drawn_board_completes_nobodys_line) {
    Table table = set_up(SIDE_X, 2,
                         "xxx xox xx."
                         "... xoo ..."
                         "... oxx ...");
    table_play(&table, "i1");
    table_expect_member(&table, "boards", "['x=x','...','...']");
    table_expect_live(&table);
}

Test(ultimate, play_goes_on_when_no_row_is_possible) {
    Table table = set_up(SIDE_X, 7,
                         "xxx ooo xxx"
                         "... ... ..."
                         "... ... ..."
                         "xxx ooo ooo"
                         "... ... ..."
                         "... ... ..."
                         "ooo xx. ...");
    table_play(&table, "f7");
    table_expect_member(&table, "boards", "['xox','xoo','ox.']");
    table_expect_live(&table);
}

Test(ultimate, closing_the_last_board_draws_the_game_and_demands_no_move) {
    Table table = set_up(SIDE_X, 8, LAST_CELL);
    table_play(&table, "i7");
    table_expect_end(&table, "no_moves", SIDE_NONE);
    table_expect_member(&table, "next_board", "null");
}

Test(ultimate, a_line_in_the_last_cell_wins_the_board_and_so_most_boards) {
    Table table = with_most_boards(set_up(SIDE_X, 8, LAST_CELL));
    table_play(&table, "i7");
    table_expect_member(&table, "boards", "['xox','xoo','oxx']");
    table_expect_end(&table, "most_boards", SIDE_X);
}

Test(ultimate, most_boards_draws_on_equal_counts) {
    Table table = with_most_boards(set_up(SIDE_O, 8, LAST_CELL));
    table_play(&table, "i7");
    table_expect_member(&table, "boards", "['xox','xoo','ox=']");
    table_expect_end(&table, "no_moves", SIDE_NONE);
}

Test(ultimate, a_line_with_the_last_board_beats_more_boards) {
    Table table = with_most_boards(set_up(SIDE_X, 8,
                                          "xxx ooo ooo"
                                          "... ... ..."
                                          "... ... ..."
                                          "ooo xxx ooo"
                                          "... ... ..."
                                          "... ... ..."
                                          "ooo ooo xx."));
    table_play(&table, "i7");
    table_expect_end(&table, "line", SIDE_X);
}

Test(ultimate, text_that_is_no_move_is_refused_with_the_form_of_one) {
    const char *texts[] = {"", "e", "5", "5e", "j1", "a0", "e55", "e 5", "e5-e6", "é5", "%s%n"};
    Table table = table_start("ultimate", "");
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        table_expect_refusal(&table, texts[i], "a move is a square from a1 to i9, such as e5");
}

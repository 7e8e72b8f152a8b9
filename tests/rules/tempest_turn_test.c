/* Tempest's turn, its scoring and its end, on drawn boards. */
#include <criterion/criterion.h>

#include "tests/rules/tempest_board.h"

static const char PLACE_FORM[] = "you have a pawn to place: a move is a square from a1 to c3, "
                                 "with any choice after a colon, such as c3 or b3:left";
static const char MOVE_FORM[] = "your pawns are all placed: a move is two squares from a1 to c3, "
                                "with any choice after a colon, such as a1-c2 or a1-c2:b1";

/* a3-b1 makes a row for x, on a tile that moves nothing. */
static const char X_NEARLY_IN_LINE[] = "x | . fate | x        |"
                                       "o | n      | . (veil) |"
                                       "x | o      | o        |";

Test(tempest, play_starts_around_the_neutral_pawn) {
    Table table = table_start("tempest", TABLE_LAYOUT_A);
    table_expect_moves(&table, "", "a1 b1 c1 a2 c2 a3 b3 c3");
    table_play(&table, "a1 c3");
    table_expect_member(&table, "grid", "['x..','.n.','..o']");
    table_expect_member(&table, "score", "{'x':0,'o':0}");
}

Test(tempest, a_pawn_is_placed_on_a_free_tile_and_a_taken_one_does_not_use_up_the_turn) {
    Table table = tempest_board_set_up(4, "x | o | . |"
                                          ". | n | x |"
                                          "o | . | . |");
    table_expect_refusal(&table, "b2", "b2 is not free: go to c1, a2, b3 or c3");
    table_expect_refusal(&table, "a1-c1", PLACE_FORM);
    table_play(&table, "c1");
    tempest_board_expect(&table, "x | o | x |"
                                 ". | n | x |"
                                 "o | . | . |");
}

Test(tempest, a_placed_pawn_goes_to_either_free_tile_at_any_distance) {
    Table table = tempest_board_set_up(6, "x | o | x |"
                                          "o | n | . |"
                                          "x | o | . |");
    table_expect_moves(&table, "", "a1-c2 a1-c3 c1-c2 c1-c3 a3-c2 a3-c3");
    table_expect_refusal(&table, "c3", MOVE_FORM);
    table_expect_refusal(&table, "b1-c3", "b1 holds no pawn of yours: move from a1, c1 or a3");
    table_expect_refusal(&table, "b2-c3", "b2 holds no pawn of yours: move from a1, c1 or a3");
    table_expect_refusal(&table, "a1-a1", "a1 is not free: go to c2 or c3");
    table_play(&table, "a1-c3");
    tempest_board_expect(&table, ". | o | x |"
                                 "o | n | . |"
                                 "x | o | x |");
}

Test(tempest, the_first_effect_fires_with_the_third_pawn_of_o) {
    Table table = tempest_board_set_up(4, "x | o             | . ellipsis |"
                                          ". | n             | x          |"
                                          "o | . translation | .          |");
    table_expect_refusal(&table, "b3:left",
                         "effects are off for the first five plies, so give no choice");
    table_play(&table, "c1");
    tempest_board_expect_score(&table, 0, 0);
    table_expect_moves(&table, "b3", "b3:left b3:right");
    table_play(&table, "b3:left");
    tempest_board_expect(&table, "x             | o | x ellipsis |"
                                 ".             | n | x          |"
                                 "o translation | . | o          |");
}

Test(tempest, x_can_score_with_its_third_pawn_while_effects_are_off) {
    Table table = tempest_board_set_up(4, "x | x | . gravity |"
                                          ". | n | .         |"
                                          "o | o | .         |");
    table_play(&table, "c1");
    tempest_board_expect_score(&table, 1, 0);
}

Test(tempest, conversion_is_off_in_the_first_five_plies) {
    Table table = tempest_board_set_up(2, "x | o | .            |"
                                          ". | n | .            |"
                                          ". | . | . conversion |");
    table_play(&table, "c3");
    tempest_board_expect_score(&table, 0, 0);
}

Test(tempest, fate_and_a_tile_with_two_choices_give_the_most_moves_fifteen) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x | . fate | o           |"
                                                  "o | n      | . satellite |"
                                                  "x | o      | x           |");
    cr_assert_eq(table_count_moves(&table), 15);
}

Test(tempest, a_column_or_a_diagonal_scores_as_a_row_does) {
    const char *moves[] = {"b2-a3", "a2-c3"};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        Table table = tempest_board_set_up(O_TO_MOVE, "o        | x | n        |"
                                                      "o        | o | x        |"
                                                      ". (veil) | x | . (fate) |");
        table_play(&table, moves[i]);
        tempest_board_expect_score(&table, 0, 1);
    }
}

Test(tempest, a_line_that_the_effect_breaks_scores_nothing) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x | . elevator | x |"
                                                  "o | n          | . |"
                                                  "x | o          | o |");
    table_play(&table, "a3-b1:b2");
    tempest_board_expect(&table, "x | n          | x |"
                                 "o | x elevator | . |"
                                 ". | o          | o |");
    tempest_board_expect_score(&table, 0, 0);
}

Test(tempest, a_line_that_the_effect_makes_scores) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x | n          | x |"
                                                  "o | . elevator | . |"
                                                  "x | o          | o |");
    table_play(&table, "a3-b2:b1");
    tempest_board_expect_score(&table, 1, 0);
}

Test(tempest, a_line_that_the_effect_restores_scores) {
    Table table = tempest_board_set_up(X_TO_MOVE, ".         | o | o |"
                                                  ". gravity | n | o |"
                                                  "x         | x | x |");
    table_play(&table, "a3-a2");
    tempest_board_expect(&table, ".         | o | o |"
                                 ". gravity | n | o |"
                                 "x         | x | x |");
    tempest_board_expect_score(&table, 1, 0);
}

Test(tempest, a_line_made_for_the_opponent_gives_them_nothing) {
    Table table = tempest_board_set_up(X_TO_MOVE, "o | . elevator | o |"
                                                  "x | o          | . |"
                                                  "x | n          | x |");
    table_play(&table, "a2-b1:b2");
    tempest_board_expect(&table, "o | o          | o |"
                                 ". | x elevator | . |"
                                 "x | n          | x |");
    tempest_board_expect_score(&table, 0, 0);
}

Test(tempest, the_ninth_point_wins_and_fate_then_names_nobody) {
    Table table = tempest_board_set_up(X_TO_MOVE, X_NEARLY_IN_LINE);
    tempest_board_set_score(&table, 8, 8);
    table_play(&table, "a3-b1:a2");
    table_expect_end(&table, "points", SIDE_X);
    table_expect_member(&table, "must_move", "null");
}

Test(tempest, the_higher_score_wins_at_the_move_limit) {
    Table table = tempest_board_set_up(X_TO_MOVE, X_NEARLY_IN_LINE);
    tempest_board_set_score(&table, 2, 4);
    tempest_board_set_max_plies(&table, X_TO_MOVE + 1);
    table_expect_live(&table);
    table_play(&table, "a3-b1:a2");
    table_expect_end(&table, "move_limit", SIDE_O);
    table_expect_member(&table, "must_move", "null");
}

Test(tempest, equal_scores_draw_at_the_move_limit) {
    Table table = tempest_board_set_up(X_TO_MOVE, X_NEARLY_IN_LINE);
    tempest_board_set_score(&table, 3, 4);
    tempest_board_set_max_plies(&table, X_TO_MOVE + 1);
    table_play(&table, "a3-b1:a2");
    table_expect_end(&table, "move_limit", SIDE_NONE);
}

Test(tempest, a_ninth_point_on_the_last_ply_is_a_win_on_points) {
    Table table = tempest_board_set_up(X_TO_MOVE, X_NEARLY_IN_LINE);
    tempest_board_set_score(&table, 8, 0);
    tempest_board_set_max_plies(&table, X_TO_MOVE + 1);
    table_play(&table, "a3-b1:a2");
    table_expect_end(&table, "points", SIDE_X);
}

Test(tempest, text_that_is_no_move_is_refused_with_the_form_of_one) {
    const char *texts[] = {"",       "d1",       "a4",        "a1-",      "-b1",  "a1b1", "a1 - b1",
                           "a1-b1:", "a1-b1:up", "a1-b1:a2x", "a1-b1-c1", "left", "%s%n"};
    Table placing = table_start("tempest", TABLE_LAYOUT_A);
    Table moving = tempest_board_set_up(X_TO_MOVE, X_NEARLY_IN_LINE);
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        table_expect_refusal(&placing, texts[i], PLACE_FORM);
        table_expect_refusal(&moving, texts[i], MOVE_FORM);
    }
}

Test(tempest, the_drawing_shows_pawns_tiles_faces_score_and_fate) {
    Table table = table_start("tempest", TABLE_LAYOUT_A);
    table_play(&table, "a1 a2 b1 c3 c1 a3:b3 a1-b2:a1 a2-c2:b1");
    table_expect_drawing(&table, "    a                 b                 c\n"
                                 "  +-----------------+-----------------+-----------------+\n"
                                 "1 | . (translation) | x elevator      | x gravity       |\n"
                                 "  +-----------------+-----------------+-----------------+\n"
                                 "2 | . mirror        | x veil          | o fate          |\n"
                                 "  +-----------------+-----------------+-----------------+\n"
                                 "3 | o satellite     | n conversion    | o ellipsis      |\n"
                                 "  +-----------------+-----------------+-----------------+\n"
                                 "score: x 1, o 0\n"
                                 "tiles in brackets are face down\n"
                                 "fate names the pawn on b1\n");
}

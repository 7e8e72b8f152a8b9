/* The options that change Tempest's rules, on drawn boards. */
#include <criterion/criterion.h>

#include "tests/rules/tempest_board.h"

/* a3-b1 makes a row for x, and a3-c2 makes none. */
static const char X_NEARLY_IN_LINE[] = "x            | . veil=blank | x                |"
                                       "o            | n            | . mirror=blank   |"
                                       "x fate=blank | o            | o gravity=blank  |";

/* Four plies from there, in which nobody scores. */
static const char QUIET_ROUND[] = "a3-c2 c3-b1 c2-a3 b1-c3";

static Table nearly_in_line(int x, int o) {
    Table table = tempest_board_set_up(X_TO_MOVE, X_NEARLY_IN_LINE);
    tempest_board_set_score(&table, x, o);
    return table;
}

Test(tempest_variants, the_winning_score_is_points) {
    for (int points = 1; points <= 30; points++) {
        Table table = nearly_in_line(points - 1, points - 1);
        tempest_board_set_points(&table, points);
        table_play(&table, "a3-b1");
        table_expect_end(&table, "points", SIDE_X);
    }
}

Test(tempest_variants, nine_points_do_not_win_a_longer_game) {
    Table table = nearly_in_line(8, 0);
    tempest_board_set_points(&table, 10);
    table_play(&table, "a3-b1");
    tempest_board_expect_score(&table, 9, 0);
    table_expect_live(&table);
}

Test(tempest_variants, ellipsis_stops_one_short_of_points) {
    static const int CASES[][5] = {{1, 0, 0, 0, 0}, {5, 4, 3, 4, 4}, {12, 8, 11, 9, 11}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Table table = tempest_board_set_up(X_TO_MOVE, "x | . | x          |"
                                                      "o | n | . ellipsis |"
                                                      "x | o | o          |");
        tempest_board_set_points(&table, CASES[i][0]);
        tempest_board_set_score(&table, CASES[i][1], CASES[i][2]);
        table_play(&table, "a3-c2");
        tempest_board_expect_score(&table, CASES[i][3], CASES[i][4]);
    }
}

Test(tempest_variants, a_tile_keeps_its_name_and_has_the_other_effect) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x | . veil=gravity | x |"
                                                  "o | .              | n |"
                                                  "x | o              | o |");
    table_expect_moves(&table, "a1-b1", "a1-b1");
    table_play(&table, "a1-b1");
    tempest_board_expect(&table, ". | . veil=gravity | x |"
                                 "o | x              | n |"
                                 "x | o              | o |");
}

Test(tempest_variants, a_blank_tile_does_nothing_and_takes_no_choice) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x | . ellipsis=blank | o                   |"
                                                  "o | n                | . translation=blank |"
                                                  "x | o                | x                   |");
    table_expect_moves(&table, "a1", "a1-b1 a1-c2");
    table_play(&table, "a1-b1");
    tempest_board_expect_score(&table, 0, 0);
}

Test(tempest_variants, the_neutral_pawn_helps_by_the_effect_and_not_the_name) {
    static const char BOARD[] = "x                  | o | . mirror=conversion |"
                                "o                  | n | o                   |"
                                "x                  | x | . conversion=blank  |";
    Table helped = tempest_board_set_up(X_TO_MOVE, BOARD), alone = helped;
    table_play(&helped, "b3-c1");
    tempest_board_expect_score(&helped, 1, 0);
    table_play(&alone, "b3-c3");
    tempest_board_expect_score(&alone, 0, 0);
}

Test(tempest_variants, an_effect_travels_with_its_tile) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x veil=fate | . fate=translation | o |"
                                                  "o           | n                  | . |"
                                                  "x           | o                  | x |");
    table_play(&table, "a3-b1:left");
    tempest_board_expect(&table, "x fate=translation | o | x veil=fate |"
                                 "o                  | n | .           |"
                                 ".                  | o | x           |");
}

Test(tempest_variants, two_fates_give_eighteen_moves) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x | . fate | x           |"
                                                  "o | n      | . veil=fate |"
                                                  "x | o      | o           |");
    cr_assert_eq(table_count_moves(&table), 18);
    table_play(&table, "a3-c2:b3");
    table_expect_member(&table, "must_move", "'b3'");
}

Test(tempest_variants, the_state_has_names_and_effects_by_square) {
    Table table = table_start("tempest", TABLE_LAYOUT_A " effects=mirror:fate,ellipsis:blank");
    table_expect_member(&table, "tiles",
                        "['translation','elevator','gravity','mirror','veil','fate','satellite',"
                        "'conversion','ellipsis']");
    table_expect_member(&table, "effects",
                        "['translation','elevator','gravity','fate','veil','fate','satellite',"
                        "'conversion','blank']");
}

Test(tempest_variants, quiet_plies_end_the_game_for_the_higher_score) {
    static const int CASES[][3] = {{2, 1, SIDE_X}, {1, 2, SIDE_O}, {1, 1, SIDE_NONE}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Table table = nearly_in_line(CASES[i][0], CASES[i][1]);
        tempest_board_set_max_quiet_plies(&table, 4);
        table_play(&table, QUIET_ROUND);
        table_expect_end(&table, "quiet_limit", (Side)CASES[i][2]);
    }
}

Test(tempest_variants, a_point_starts_the_count_again) {
    Table table = nearly_in_line(0, 0);
    tempest_board_set_max_quiet_plies(&table, 2);
    table_play(&table, "a3-b1 c3-c2");
    table_expect_live(&table);
    table_play(&table, "b1-c3");
    table_expect_end(&table, "quiet_limit", SIDE_X);
}

Test(tempest_variants, an_ellipsis_is_quiet_only_if_it_raises_no_score) {
    for (int o = 7; o <= 8; o++) {
        Table table = tempest_board_set_up(X_TO_MOVE, "x | . | x          |"
                                                      "o | n | . ellipsis |"
                                                      "x | o | o          |");
        tempest_board_set_score(&table, 8, o);
        tempest_board_set_max_quiet_plies(&table, 1);
        table_play(&table, "a3-c2");
        if (o == 7)
            table_expect_live(&table);
        else
            table_expect_end(&table, "quiet_limit", SIDE_NONE);
    }
}

Test(tempest_variants, the_move_limit_is_named_when_both_fall_on_one_ply) {
    Table table = nearly_in_line(0, 1);
    tempest_board_set_max_quiet_plies(&table, 4);
    tempest_board_set_max_plies(&table, X_TO_MOVE + 4);
    table_play(&table, QUIET_ROUND);
    table_expect_end(&table, "move_limit", SIDE_O);
}

Test(tempest_variants, placing_counts_as_quiet) {
    Table table = table_start("tempest", TABLE_LAYOUT_A
                              " effects=translation:blank,elevator:blank,"
                              "gravity:blank,mirror:blank,fate:blank max_quiet_plies=10");
    table_play(&table, "a3 b3 c3 c2 a1 b1 a1-c1 b1-a1 c1-b1");
    table_expect_live(&table);
    table_play(&table, "a1-c1");
    table_expect_end(&table, "quiet_limit", SIDE_NONE);
}

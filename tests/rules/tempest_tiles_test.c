/* Each of Tempest's tiles, and the rulings on it, on a drawn board. */
#include <criterion/criterion.h>

#include "tests/rules/tempest_board.h"

static const char BEFORE_TRANSLATION[] = "o fate | . translation | n (veil) |"
                                         "x      | o             | x        |"
                                         "o      | x             | .        |";

Test(tempest_tiles, translation_shifts_the_row_left_with_its_pawns_and_faces) {
    Table table = tempest_board_set_up(X_TO_MOVE, BEFORE_TRANSLATION);
    table_expect_refusal(&table, "a2-b1", "translation needs a choice: left or right");
    table_play(&table, "a2-b1:left");
    tempest_board_expect(&table, "x translation | n (veil) | o fate |"
                                 ".             | o        | x      |"
                                 "o             | x        | .      |");
}

Test(tempest_tiles, translation_shifts_the_row_right) {
    Table table = tempest_board_set_up(X_TO_MOVE, BEFORE_TRANSLATION);
    table_play(&table, "a2-b1:right");
    tempest_board_expect(&table, "n (veil) | o fate | x translation |"
                                 ".        | o      | x             |"
                                 "o        | x      | .             |");
}

Test(tempest_tiles, elevator_goes_down_two_floors_and_the_others_keep_order_and_pawns) {
    Table table = tempest_board_set_up(X_TO_MOVE, ". elevator | x | o |"
                                                  "o fate     | x | . |"
                                                  "n (veil)   | o | x |");
    table_expect_refusal(&table, "b1-a1", "elevator needs a choice: a2 or a3");
    table_expect_refusal(&table, "b1-a1:a1", "elevator can only choose a2 or a3");
    table_play(&table, "b1-a1:a3");
    tempest_board_expect(&table, "o fate     | . | o |"
                                 "n (veil)   | x | . |"
                                 "x elevator | o | x |");
}

Test(tempest_tiles, elevator_goes_up_one_floor) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x | o | n veil     |"
                                                  ". | x | o fate     |"
                                                  "o | x | . elevator |");
    table_play(&table, "a1-c3:c2");
    tempest_board_expect(&table, ". | o | n veil     |"
                                 ". | x | x elevator |"
                                 "o | x | o fate     |");
}

Test(tempest_tiles, gravity_drops_every_pawn_in_order_and_leaves_the_tiles) {
    Table table = tempest_board_set_up(X_TO_MOVE, ". gravity | n fate | o |"
                                                  "o         | .      | x |"
                                                  "x         | x veil | o |");
    table_expect_refusal(&table, "a3-a1:a3", "gravity takes no choice");
    table_play(&table, "a3-a1");
    tempest_board_expect(&table, ". gravity | . fate | o |"
                                 "x         | n      | x |"
                                 "o         | x veil | o |");
}

Test(tempest_tiles, gravity_drops_a_lone_pawn_two_floors) {
    Table table = tempest_board_set_up(X_TO_MOVE, ". gravity | n | o |"
                                                  ".         | o | x |"
                                                  "x         | x | o |");
    table_play(&table, "a3-a1");
    tempest_board_expect(&table, ". gravity | n | o |"
                                 ".         | o | x |"
                                 "x         | x | o |");
}

static const char BEFORE_MIRROR[] = "n veil   | x | o      |"
                                    ". mirror | . | x      |"
                                    "o        | x | o fate |";

Test(tempest_tiles, mirror_swaps_pawns_of_any_owner_and_leaves_the_tiles) {
    Table table = tempest_board_set_up(X_TO_MOVE, BEFORE_MIRROR);
    table_expect_refusal(&table, "b1-a2", "mirror needs a choice: a1 or c1");
    table_play(&table, "b1-a2:a1");
    tempest_board_expect(&table, "o veil   | . | o      |"
                                 "x mirror | . | x      |"
                                 "o        | x | n fate |");
}

Test(tempest_tiles, mirror_of_two_like_pawns_is_a_move_of_its_own) {
    Table table = tempest_board_set_up(X_TO_MOVE, BEFORE_MIRROR);
    table_expect_moves(&table, "b1-a2", "b1-a2:a1 b1-a2:c1");
    table_play(&table, "b1-a2:c1");
    tempest_board_expect(&table, "n veil   | . | o      |"
                                 "x mirror | . | x      |"
                                 "o        | x | o fate |");
}

Test(tempest_tiles, mirror_also_takes_the_bottom_corner) {
    Table table = tempest_board_set_up(X_TO_MOVE, BEFORE_MIRROR);
    table_expect_reading(&table, "b1-a2:c3", "b1-a2:a1");
    table_expect_reading(&table, "b1-a2:a3", "b1-a2:c1");
    table_expect_refusal(&table, "b1-a2:b2", "mirror can only choose a1 or c1");
}

Test(tempest_tiles, mirror_looks_at_the_corners_after_the_move) {
    Table table = tempest_board_set_up(X_TO_MOVE, ". mirror | x | . |"
                                                  "o        | n | o |"
                                                  "o        | x | x |");
    table_expect_moves(&table, "b1-a1", "b1-a1:a1");
    table_expect_reading(&table, "b1-a1", "b1-a1:a1");
    table_expect_refusal(&table, "b1-a1:c1", "mirror can only choose a1");
}

Test(tempest_tiles, mirror_without_opposite_pawns_is_legal_and_does_nothing) {
    Table table = tempest_board_set_up(X_TO_MOVE, ". mirror | x | . |"
                                                  "o        | n | o |"
                                                  "o        | x | x |");
    table_expect_moves(&table, "c3-a1", "c3-a1");
    table_expect_refusal(&table, "c3-a1:a1",
                         "mirror finds no pawns on opposite corners, so give no choice");
    table_play(&table, "c3-a1");
    tempest_board_expect(&table, "x mirror | x | . |"
                                 "o        | n | o |"
                                 "o        | x | . |");
}

Test(tempest_tiles, veil_turns_a_free_tile_face_down_even_the_one_just_left) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x fate | . veil | o |"
                                                  "o      | n      | . |"
                                                  "x      | o      | x |");
    table_expect_refusal(&table, "a1-b1", "veil needs a choice: a1 or c2");
    table_expect_refusal(&table, "a1-b1:b1", "veil can only choose a1 or c2");
    table_play(&table, "a1-b1:a1");
    tempest_board_expect(&table, ". (fate) | x veil | o |"
                                 "o        | n      | . |"
                                 "x        | o      | x |");
    table_expect_member(&table, "face_down", "['a1']");
}

Test(tempest_tiles, veil_picks_only_a_face_up_tile_and_is_legal_without_one) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x (fate) | . veil | o          |"
                                                  "o        | n      | . (mirror) |"
                                                  "x        | o      | x          |");
    table_expect_moves(&table, "a3-b1", "a3-b1:a3");
    table_expect_reading(&table, "a3-b1", "a3-b1:a3");
    table_expect_moves(&table, "a1-b1", "a1-b1");
    table_expect_refusal(&table, "a1-b1:c2",
                         "veil finds both free tiles face down, so give no choice");
    table_play(&table, "a1-b1");
    tempest_board_expect(&table, ". (fate) | x veil | o          |"
                                 "o        | n      | . (mirror) |"
                                 "x        | o      | x          |");
}

Test(tempest_tiles, landing_on_a_face_down_tile_turns_it_up_without_its_effect) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x | . (gravity) | o |"
                                                  "o | n           | . |"
                                                  "x | o           | x |");
    table_expect_refusal(&table, "a1-b1:left",
                         "gravity is face down and has no effect, so give no choice");
    table_play(&table, "c3-b1");
    tempest_board_expect(&table, "x | x gravity | o |"
                                 "o | n         | . |"
                                 "x | o         | . |");
}

Test(tempest_tiles, a_face_down_tile_keeps_its_name_in_public) {
    Table table = table_start("tempest", TABLE_LAYOUT_A);
    table_play(&table, "a1 b1 c1 a2 c2 a3:b3 a1-b2:c3");
    table_expect_member(&table, "face_down", "['c3']");
    table_expect_member(&table, "tiles",
                        "['translation','elevator','gravity','mirror','veil','fate',"
                        "'satellite','conversion','ellipsis']");
}

Test(tempest_tiles, fate_binds_the_opponent_for_one_turn) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x | . fate | o |"
                                                  "o | n      | . |"
                                                  "x | o      | x |");
    table_expect_refusal(&table, "a1-b1", "fate needs a choice: c1, a2 or b3");
    table_expect_refusal(&table, "a1-b1:b2", "fate can only choose c1, a2 or b3");
    table_play(&table, "a1-b1:b3");
    table_expect_member(&table, "must_move", "'b3'");
    table_expect_moves(&table, "", "b3-a1 b3-c2");
    table_expect_refusal(&table, "c1-c2", "fate names your pawn on b3");
    table_play(&table, "b3-a1");
    table_expect_member(&table, "must_move", "null");
    table_play(&table, "a3-b3");
    cr_assert_eq(table_count_moves(&table), 3 * 2);
}

Test(tempest_tiles, satellite_moves_the_neutral_pawn_even_to_the_tile_just_left) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x | . satellite | o |"
                                                  "o | n           | . |"
                                                  "x | o           | x |");
    table_expect_moves(&table, "a1-b1", "a1-b1:a1 a1-b1:c2");
    table_play(&table, "a1-b1:a1");
    tempest_board_expect(&table, "n | x satellite | o |"
                                 "o | .           | . |"
                                 "x | o           | x |");
}

Test(tempest_tiles, a_pawn_that_an_effect_puts_on_a_face_down_tile_does_not_turn_it) {
    Table table = tempest_board_set_up(X_TO_MOVE, ". gravity | n | o |"
                                                  ". (veil)  | o | x |"
                                                  "o         | x | x |");
    table_play(&table, "c2-a1");
    tempest_board_expect(&table, ". gravity | n | . |"
                                 "x (veil)  | o | o |"
                                 "o         | x | x |");
}

Test(tempest_tiles, a_pawn_that_an_effect_moves_triggers_nothing) {
    Table table = tempest_board_set_up(X_TO_MOVE, ". gravity  | n | o |"
                                                  ". ellipsis | o | x |"
                                                  "o          | x | x |");
    table_play(&table, "c2-a1");
    tempest_board_expect(&table, ". gravity  | n | . |"
                                 "x ellipsis | o | o |"
                                 "o          | x | x |");
    tempest_board_expect_score(&table, 0, 0);
}

Test(tempest_tiles, conversion_scores_any_three_of_the_four_pawns) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x | . conversion | o |"
                                                  "o | n            | . |"
                                                  "x | o            | x |");
    table_play(&table, "a3-b1");
    tempest_board_expect_score(&table, 1, 0);
    tempest_board_expect(&table, "x | x conversion | o |"
                                 "o | n            | . |"
                                 ". | o            | x |");
}

Test(tempest_tiles, conversion_scores_a_line_without_the_neutral_pawn_too) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x | . conversion | x |"
                                                  "o | o            | . |"
                                                  "x | o            | n |");
    table_play(&table, "a3-b1");
    tempest_board_expect_score(&table, 1, 0);
}

Test(tempest_tiles, the_neutral_pawn_counts_only_on_the_turn_of_a_conversion) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x        | . conversion | o        |"
                                                  "o        | n            | . (veil) |"
                                                  "x (fate) | o            | x        |");
    table_play(&table, "a3-b1 a2-a3 b1-c2");
    tempest_board_expect_score(&table, 1, 0);
}

Test(tempest_tiles, ellipsis_raises_both_scores_but_not_above_eight) {
    const int cases[][4] = {{0, 3, 1, 4}, {8, 7, 8, 8}, {7, 8, 8, 8}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Table table = tempest_board_set_up(X_TO_MOVE, "x | . ellipsis | o |"
                                                      "o | n          | . |"
                                                      "x | o          | x |");
        tempest_board_set_score(&table, cases[i][0], cases[i][1]);
        table_play(&table, "a1-b1");
        tempest_board_expect_score(&table, cases[i][2], cases[i][3]);
        table_expect_live(&table);
    }
}

Test(tempest_tiles, ellipsis_comes_before_the_check_so_seven_and_a_line_win) {
    Table table = tempest_board_set_up(X_TO_MOVE, "x | . ellipsis | x |"
                                                  "o | n          | . |"
                                                  "x | o          | o |");
    tempest_board_set_score(&table, 7, 7);
    table_play(&table, "a3-b1");
    tempest_board_expect_score(&table, 9, 8);
    table_expect_end(&table, "points", SIDE_X);
}

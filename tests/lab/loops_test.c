#include <criterion/criterion.h>

#include "rules/games/tempest.h"
#include "server/lab/loops.h"

/* Each letter is a position, and each digit the tile that a move set off. */
static void expect_loop(const char *positions, const char *tiles, int from_ply, const char *name) {
    Trail trail;
    int plies = (int)strlen(tiles);
    for (int ply = 0; ply <= plies; ply++)
        trail.positions[ply] = (unsigned char)positions[ply];
    for (int ply = 0; ply < plies; ply++)
        trail.pieces[ply] = (int16_t)(tiles[ply] == '-' ? -1 : tiles[ply] - '0');
    Loop loop = loops_find(&trail, plies);
    cr_assert_eq(loop.plies > 0, name != NULL, "%s", positions);
    if (!name)
        return;
    Buffer found = {0};
    loops_name(&TEMPEST_GAME, loop, &found);
    cr_assert_str_eq(found.data, name);
    cr_assert_eq(loop.from_ply, from_ply);
    buffer_free(&found);
}

Test(loops, a_position_must_come_three_times_with_the_same_side_to_move) {
    expect_loop("abcbcd", "00000", 0, NULL);
    expect_loop("abcadeaf", "0000000", 0, NULL);
    expect_loop("abcbcb", "02222", 1, "2 plies over gravity");
}

Test(loops, are_named_by_what_they_set_off) {
    expect_loop("abbbbb", "02222", 1, "both sides pass on gravity");
    expect_loop("abcdabcda", "248-248-", 0, "4 plies over gravity, veil and ellipsis");
    expect_loop("ababa", "----", 0, "2 plies in a circle");
}

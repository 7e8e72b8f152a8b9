/* Which positions are the same to somebody who wants advice. */
#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#include "rules/engine/gist.h"
#include "rules/random.h"
#include "tests/rules/table.h"

#define MIRRORED_LAYOUT_A                                                                          \
    "tiles=gravity,elevator,translation,fate,veil,mirror,ellipsis,conversion,satellite"

static bool are_alike(const Table *a, const Table *b) {
    GameState wanted = gist_of(b->game, &b->state, 0);
    for (int symmetry = 0; symmetry < gist_symmetries(a->game); symmetry++) {
        GameState gist = gist_of(a->game, &a->state, symmetry);
        if (memcmp(&gist, &wanted, sizeof gist) == 0)
            return true;
    }
    return false;
}

static Table after(const char *game, const char *options, const char *moves) {
    Table table = table_start(game, options);
    table_play(&table, moves);
    return table;
}

/* Plays one random game on both tables, on the second with each move's text changed. */
static void expect_alike_throughout(Table first, Table second, int way,
                                    void (*change)(char *move, int way)) {
    Random random = {(uint64_t)way};
    GameMove moves[GAME_MAX_MOVES];
    for (int count; (count = first.game->legal_moves(&first.state, moves));) {
        char move[GAME_MOVE_TEXT_SIZE];
        Table before = second;
        first.game->format_move(moves[random_below(&random, (uint32_t)count)], move);
        table_play(&first, move);
        change(move, way);
        table_play(&second, move);
        if (first.game->result(&first.state).reason)
            return;
        cr_assert(are_alike(&first, &second), "way %d, at %s", way, move);
        cr_assert_not(are_alike(&first, &before), "way %d, before %s", way, move);
    }
}

/* Quarter turns, and then for half of the ways a reflection. */
static void turn_ultimate(char *move, int way) {
    int column = move[0] - 'a', row = move[1] - '1';
    for (int i = 0; i < way % 4; i++) {
        int old_column = column;
        column = 8 - row;
        row = old_column;
    }
    move[0] = (char)('a' + (way / 4 % 2 ? 8 - column : column));
    move[1] = (char)('1' + row);
}

static void mirror_tempest(char *move, int way) {
    (void)way;
    for (char *at = move; *at; at++)
        if (at[1] >= '1' && at[1] <= '3')
            *at = (char)('a' + 'c' - *at);
    char *left = strstr(move, "left"), *right = strstr(move, "right");
    if (left)
        memcpy(left, "right", sizeof "right");
    else if (right)
        memcpy(right, "left", sizeof "left");
}

Test(gist, ultimate_is_the_same_however_it_is_turned_and_whatever_its_tiebreak) {
    for (int way = 0; way < 80; way++)
        expect_alike_throughout(table_start("ultimate", "tiebreak=draw"),
                                table_start("ultimate", "tiebreak=most_boards"), way,
                                turn_ultimate);
}

Test(gist, tempest_is_the_same_in_a_mirror_and_whatever_its_limits) {
    for (int way = 0; way < 40; way++)
        expect_alike_throughout(table_start("tempest", TABLE_LAYOUT_A " max_plies=200"),
                                table_start("tempest", MIRRORED_LAYOUT_A " points=30"), way,
                                mirror_tempest);
}

Test(gist, a_tile_is_known_by_its_effect) {
    const char *swapped =
        "tiles=elevator,translation,gravity,mirror,veil,fate,satellite,conversion,ellipsis";
    char disguised[200];
    snprintf(disguised, sizeof disguised, "%s effects=translation:elevator,elevator:translation",
             swapped);
    Table plain = after("tempest", TABLE_LAYOUT_A, "a1 b1");
    Table same = after("tempest", disguised, "a1 b1"), other = after("tempest", swapped, "a1 b1");
    cr_assert(are_alike(&plain, &same));
    cr_assert_not(are_alike(&plain, &other));
}

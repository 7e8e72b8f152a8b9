/* The number of move sequences of each length from the start. */
#include <criterion/criterion.h>

#include "tests/rules/table.h"

enum { PLIES = 7 };

/* Depth first, with one count for each length. The last ply is counted without being played. */
static void count_sequences(const Table *table, long counts[PLIES]) {
    struct {
        GameState state;
        GameMove moves[GAME_MAX_MOVES];
        int left;
    } path[PLIES] = {{.state = table->state}};
    counts[0] = path[0].left = table->game->legal_moves(&path[0].state, path[0].moves);
    for (int ply = 0; ply >= 0;) {
        if (ply == PLIES - 1 || path[ply].left == 0) {
            ply--;
            continue;
        }
        GameMove move = path[ply].moves[--path[ply].left];
        ply++;
        path[ply].state = path[ply - 1].state;
        table->game->play(&path[ply].state, move);
        path[ply].left = table->game->legal_moves(&path[ply].state, path[ply].moves);
        counts[ply] += path[ply].left;
    }
}

static void expect_counts(const char *game, const char *options, const long expected[PLIES]) {
    Table table = table_start(game, options);
    long counts[PLIES] = {0};
    count_sequences(&table, counts);
    for (int ply = 0; ply < PLIES; ply++)
        cr_assert_eq(counts[ply], expected[ply], "%d plies: %ld, not %ld", ply + 1, counts[ply],
                     expected[ply]);
}

Test(perft, ultimate) {
    expect_counts("ultimate", "", (long[]){81, 720, 6336, 55080, 473256, 4020960, 33782544});
}

Test(perft, tempest_layout_a) {
    expect_counts("tempest", TABLE_LAYOUT_A, (long[]){8, 56, 336, 1680, 6720, 33120, 280944});
}

Test(perft, tempest_layout_b) {
    expect_counts(
        "tempest",
        "tiles=veil,ellipsis,fate,gravity,conversion,translation,mirror,satellite,elevator",
        (long[]){8, 56, 336, 1680, 6720, 36000, 308520});
}

#include <stdlib.h>

#include "tests/db/fixture.h"

TestSuite(transactions, .init = fixture_open, .fini = fixture_close);

static MatchRecord stored_match(void) {
    MatchRecord record = fixture_match(game_find("ultimate"), 1);
    store_begin(store);
    store_add_match(store, &record);
    cr_assert(store_end(store));
    return record;
}

static MatchRecord after_move(const MatchRecord *before, const char *move) {
    MatchRecord after = match_record_copy(before);
    after.version++;
    match_record_add_move(&after, move);
    return after;
}

static void expect_stored_moves(const char *moves) {
    MatchRecord loaded;
    store_begin(store);
    cr_assert_eq(store_load_match(store, "m1", &loaded), LOAD_FOUND);
    cr_assert(store_end(store));
    cr_expect_str_eq(loaded.moves, moves);
    match_record_free(&loaded);
}

Test(transactions, a_write_over_a_newer_version_undoes_the_whole_transaction) {
    MatchRecord first = stored_match(), one = after_move(&first, "e5"),
                other = after_move(&first, "a1");
    store_begin(store);
    store_save_match(store, &first, &one, &(MoveTiming){0});
    cr_expect_not(store_failed(store));
    store_save_match(store, &first, &other, &(MoveTiming){0});
    MatchRecord unseen;
    cr_expect_eq(store_load_match(store, "m1", &unseen), LOAD_MISSING, "failure is sticky");
    cr_expect_not(store_end(store));
    expect_stored_moves("");

    store_begin(store);
    store_save_match(store, &first, &other, &(MoveTiming){0});
    cr_expect(store_end(store));
    expect_stored_moves("a1");
    match_record_free(&first);
    match_record_free(&one);
    match_record_free(&other);
}

Test(transactions, moves_that_break_the_rules_load_as_damage_and_fail_nothing_else) {
    MatchRecord first = stored_match(), broken = after_move(&first, "e5 e5"), loaded;
    store_begin(store);
    store_save_match(store, &first, &broken, &(MoveTiming){0});
    cr_expect_eq(store_load_match(store, "m1", &loaded), LOAD_DAMAGED);
    cr_expect(store_end(store));
    match_record_free(&first);
    match_record_free(&broken);
}

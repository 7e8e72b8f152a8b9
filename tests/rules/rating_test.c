/* Glicko-2, and which matches it counts. */
#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

#include "rules/rating.h"

static Match finished(Side winner, const char *reason, int ply) {
    Match match = {.status = MATCH_ACTIVE, .ply = ply};
    match_finish(&match, winner, reason, 0);
    return match;
}

static bool counts(const char *reason, int ply) {
    Match match = finished(SIDE_X, reason, ply);
    return rating_counts(&match);
}

Test(rating, follows_glickmans_example) {
    RatedResult results[] = {{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}};
    Rating after = rating_after((Rating){1500, 200, 0.06}, results, 3);
    cr_assert_float_eq(after.rating, 1464.05, 0.005);
    cr_assert_float_eq(after.deviation, 151.52, 0.005);
    cr_assert_float_eq(after.volatility, 0.059996, 0.0000005);
}

Test(rating, both_sides_move_from_the_old_ratings) {
    Match match = finished(SIDE_O, MATCH_BY_RESIGNATION, 9);
    Rating ratings[] = {RATING_NEW, RATING_NEW};
    rating_apply(&match, ratings);
    cr_assert_float_eq(ratings[SIDE_O].rating, 1662.31, 0.01);
    cr_assert_float_eq(ratings[SIDE_X].rating, 1337.69, 0.01);
    cr_assert_float_eq(ratings[SIDE_X].deviation, 290.32, 0.01);
}

Test(rating, draws_between_equals_only_settle_them) {
    Match match = finished(SIDE_NONE, MATCH_BY_AGREEMENT, 9);
    Rating ratings[] = {RATING_NEW, RATING_NEW};
    cr_assert(rating_is_provisional(ratings[SIDE_X]));
    for (int i = 0; i < 30; i++)
        rating_apply(&match, ratings);
    cr_assert_float_eq(ratings[SIDE_X].rating, 1500, 1e-9);
    cr_assert_not(rating_is_provisional(ratings[SIDE_X]));
}

Test(rating, an_upset_of_any_size_raises_rating_and_volatility) {
    for (int gap = 500; gap <= 16000; gap *= 2) {
        RatedResult upset = {{1500 + gap, 50, 0.06}, 1};
        Rating after = rating_after((Rating){1500, 50, 0.06}, &upset, 1);
        cr_assert(after.rating > 1500 && after.rating < 1520, "%d: %g", gap, after.rating);
        cr_assert(after.volatility > 0.06 && after.volatility < 0.061);
    }
}

Test(rating, counts_only_matches_that_were_played_out) {
    cr_assert(counts(MATCH_BY_RESIGNATION, 2));
    cr_assert(counts(MATCH_BY_TIMEOUT, 30));
    cr_assert_not(counts(MATCH_BY_RESIGNATION, 1));
    cr_assert_not(counts(MATCH_BY_FORFEIT, 30));
    cr_assert_not(counts(MATCH_BY_ADJUDICATION, 30));
    cr_assert_not(rating_counts(&(Match){.status = MATCH_ABORTED, .ply = 30}));
    cr_assert_not(rating_counts(&(Match){.status = MATCH_ACTIVE, .ply = 30}));
}

Test(rating, a_settled_deviation_turns_provisional_after_an_idle_year) {
    Rating settled = {1800, 60, 0.06};
    cr_assert_eq(rating_after_idling(settled, RATING_DAY_MS - 1).deviation, 60);
    cr_assert_float_eq(rating_after_idling(settled, 365L * RATING_DAY_MS).deviation, 110, 1e-9);
    cr_assert_eq(rating_after_idling(settled, 36500L * RATING_DAY_MS).deviation, 350);
    int64_t idle_ms = rating_settled_for_ms(settled);
    cr_assert(rating_is_provisional(rating_after_idling(settled, idle_ms)));
    cr_assert_not(rating_is_provisional(rating_after_idling(settled, idle_ms - 1)));
}

static bool is_within_bounds(Rating rating) {
    return fabs(rating.rating - 1500) <= 4000 && rating.deviation >= 10 &&
           rating.deviation <= 350 && rating.volatility >= 0.01 && rating.volatility <= 0.1;
}

Test(rating, two_equals_stay_near_each_other_for_a_million_games) {
    Match wins[] = {finished(SIDE_X, MATCH_BY_RESIGNATION, 9),
                    finished(SIDE_O, MATCH_BY_RESIGNATION, 9)};
    Rating ratings[] = {RATING_NEW, RATING_NEW};
    unsigned seed = 1;
    int games = 0;
    for (; games < 1000000 && is_within_bounds(ratings[SIDE_X]) &&
           fabs(ratings[SIDE_X].rating - 1500) < 500;
         games++)
        rating_apply(&wins[rand_r(&seed) / 256 % 2], ratings);
    cr_assert_eq(games, 1000000, "after %d games it is %g", games, ratings[SIDE_X].rating);
    cr_assert_not(rating_is_provisional(ratings[SIDE_X]));
}

Test(rating, any_stored_numbers_give_a_sound_rating_and_an_end_to_being_settled) {
    const double values[] = {NAN, INFINITY, -INFINITY, 0, -1, 1e-300, 0.06, 60, 5500, 1e300};
    enum { COUNT = sizeof values / sizeof *values };
    Match match = finished(SIDE_X, MATCH_BY_RESIGNATION, 9);
    for (int i = 0; i < COUNT * COUNT * COUNT; i++) {
        Rating stored = {values[i % COUNT], values[i / COUNT % COUNT], values[i / COUNT / COUNT]};
        Rating ratings[] = {{-2500, 350, 0.1}, stored};
        rating_apply(&match, ratings);
        cr_assert(is_within_bounds(ratings[SIDE_X]) && is_within_bounds(ratings[SIDE_O]), "%d", i);
        cr_assert_leq(rating_settled_for_ms(stored), 1000L * RATING_DAY_MS);
    }
}

Test(rating, one_that_has_run_away_starts_afresh) {
    Match match = finished(SIDE_O, MATCH_BY_RESIGNATION, 9);
    Rating ratings[] = {{250000, 90000, 700}, RATING_NEW};
    rating_apply(&match, ratings);
    cr_assert_float_eq(ratings[SIDE_X].rating, 1337.69, 0.01);
    cr_assert_float_eq(ratings[SIDE_O].rating, 1662.31, 0.01);
}

Test(rating, guarded_counts_a_forfeit_once_both_have_moved) {
    Match match = finished(SIDE_X, MATCH_BY_FORFEIT, 2);
    cr_assert(rating_counts_guarded(&match));
    match.opening_plies = 1;
    cr_assert_not(rating_counts_guarded(&match));
    match = finished(SIDE_X, MATCH_BY_ADJUDICATION, 30);
    cr_assert_not(rating_counts_guarded(&match));
}

/* What x, who is rated 1400 and settled, gains against a newcomer. */
static double gain_from_newcomer(Match match) {
    Rating ratings[] = {{1400, 60, 0.06}, RATING_NEW};
    bool moved[2];
    rating_apply_guarded(&match, ratings, moved);
    cr_assert(moved[SIDE_O] && ratings[SIDE_O].rating != 1500);
    cr_assert_eq(moved[SIDE_X], ratings[SIDE_X].deviation != 60);
    return ratings[SIDE_X].rating - 1400;
}

Test(rating, guarded_gives_nothing_for_a_newcomers_short_game) {
    cr_assert_eq(gain_from_newcomer(finished(SIDE_X, MATCH_BY_RESIGNATION, 10)), 0);
    cr_assert_gt(gain_from_newcomer(finished(SIDE_X, MATCH_BY_RESIGNATION, 11)), 0);
    cr_assert_eq(gain_from_newcomer(finished(SIDE_NONE, MATCH_BY_AGREEMENT, 10)), 0);
    cr_assert_gt(gain_from_newcomer(finished(SIDE_NONE, MATCH_BY_AGREEMENT, 11)), 0);
    cr_assert_gt(gain_from_newcomer(finished(SIDE_X, "move_limit", 10)), 0);
    cr_assert_lt(gain_from_newcomer(finished(SIDE_O, MATCH_BY_RESIGNATION, 2)), 0);
    Match after_an_opening = finished(SIDE_X, MATCH_BY_TIMEOUT, 14);
    after_an_opening.opening_plies = 4;
    cr_assert_eq(gain_from_newcomer(after_an_opening), 0);
}

Test(rating, guarded_is_a_loss_for_both_if_both_leave) {
    Match match = finished(SIDE_NONE, MATCH_BY_FORFEIT, 4);
    Rating ratings[] = {RATING_NEW, RATING_NEW};
    rating_apply_guarded(&match, ratings, (bool[2]){0});
    cr_assert_float_eq(ratings[SIDE_X].rating, 1337.69, 0.01);
    cr_assert_float_eq(ratings[SIDE_O].rating, 1337.69, 0.01);
}

Test(rating, guarded_lets_no_run_of_short_games_raise_or_settle_newcomers) {
    unsigned seed = 1;
    Rating players[] = {RATING_NEW, RATING_NEW, RATING_NEW};
    for (int game = 0; game < 10000; game++) {
        int x = rand_r(&seed) / 256 % 3, o = (x + 1) % 3;
        Side winner = (Side)(rand_r(&seed) / 256 % 3 - 1);
        Match match =
            finished(winner, winner == SIDE_NONE ? MATCH_BY_AGREEMENT : MATCH_BY_TIMEOUT, 2);
        Rating ratings[] = {players[x], players[o]};
        rating_apply_guarded(&match, ratings, (bool[2]){0});
        if (ratings[SIDE_X].rating > players[x].rating ||
            ratings[SIDE_O].rating > players[o].rating || !rating_is_provisional(ratings[SIDE_X]) ||
            !rating_is_provisional(ratings[SIDE_O]))
            cr_assert_fail("game %d", game);
        players[x] = ratings[SIDE_X];
        players[o] = ratings[SIDE_O];
    }
}

Test(rating, a_refund_keeps_to_the_bounds_and_ignores_what_ran_away) {
    Rating refunded = rating_refunded((Rating){1400, 80, 0.05}, -25);
    cr_assert(refunded.rating == 1425 && refunded.deviation == 80 && refunded.volatility == 0.05);
    cr_assert_eq(rating_refunded((Rating){5490}, -25).rating, 5500);
    cr_assert_eq(rating_refunded((Rating){-2490}, 25).rating, -2500);
    cr_assert_eq(rating_refunded((Rating){1e9}, 25).rating, 1e9);
    cr_assert(rating_can_refund(-700) && !rating_can_refund(0));
    cr_assert(!rating_can_refund(-1e9) && !rating_can_refund(NAN));
}

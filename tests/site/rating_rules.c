/* A stored match is worked out again by the rule that it had. */
#include "server/features/ratings/ratings.h"
#include "tests/site/fixture.h"

TestSuite(rating_rules, .timeout = SITE_TIMEOUT_S);

static double volatility_after(RatingRule rule) {
    Match match = {.status = MATCH_ACTIVE, .ply = 12};
    match_finish(&match, SIDE_X, MATCH_BY_RESIGNATION, 0);
    Rating ratings[] = {{1500, 200, 0.5}, RATING_NEW};
    ratings_apply_rule(rule, &match, ratings, (bool[2]){0});
    return ratings[SIDE_X].volatility;
}

Test(rating_rules, only_the_later_ones_have_bounds) {
    cr_assert_gt(volatility_after(RATING_WITHOUT_IDLING), 0.49);
    cr_assert_gt(volatility_after(RATING_WITH_IDLING), 0.49);
    cr_assert_leq(volatility_after(RATING_BOUNDED), 0.1);
    cr_assert_leq(volatility_after(RATING_GUARDED), 0.1);
}

Test(rating_rules, only_the_latest_is_guarded) {
    Match match = {.status = MATCH_ACTIVE, .ply = 2};
    match_finish(&match, SIDE_X, MATCH_BY_FORFEIT, 0);
    for (RatingRule rule = RATING_WITHOUT_IDLING; rule <= RATING_GUARDED; rule++) {
        Rating ratings[] = {RATING_NEW, RATING_NEW};
        bool moved[2];
        ratings_apply_rule(rule, &match, ratings, moved);
        cr_assert_eq(ratings_rule_counts(rule, &match), rule == RATING_GUARDED);
        cr_assert_eq(moved[SIDE_X], rule != RATING_GUARDED);
    }
}

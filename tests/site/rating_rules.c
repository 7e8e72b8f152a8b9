/* A stored match is worked out again by the rule that it had. */
#include "server/features/ratings/ratings.h"
#include "tests/site/fixture.h"

TestSuite(rating_rules, .timeout = SITE_TIMEOUT_S);

static double volatility_after(RatingRule rule) {
    Match match = {.status = MATCH_ACTIVE, .ply = 9};
    match_finish(&match, SIDE_X, MATCH_BY_RESIGNATION, 0);
    Rating ratings[] = {{1500, 200, 0.5}, RATING_NEW};
    ratings_apply_rule(rule, &match, ratings);
    return ratings[SIDE_X].volatility;
}

Test(rating_rules, only_the_latest_has_bounds) {
    cr_assert_gt(volatility_after(RATING_WITHOUT_IDLING), 0.49);
    cr_assert_gt(volatility_after(RATING_WITH_IDLING), 0.49);
    cr_assert_leq(volatility_after(RATING_BOUNDED), 0.1);
}

/* Margins are checked by simulation: they must hold the truth about 19 times in 20. */
#include <criterion/criterion.h>
#include <math.h>

#include "rules/random.h"
#include "server/lab/estimate.h"

enum { TRIALS = 2000, GAMES = 200 };

static Random chance = {1};

static double coverage(Estimate (*measure)(void), double truth) {
    int held = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Estimate estimate = measure();
        held += fabs(estimate.value - truth) <= estimate.margin;
    }
    return (double)held / TRIALS;
}

static Estimate three_in_ten(void) {
    Sums sums = {0};
    for (int game = 0; game < GAMES; game++)
        sums_add(&sums, random_below(&chance, 10) < 3, 1);
    return estimate_share(&sums);
}

Test(estimate, a_share_has_its_margin) {
    cr_assert_float_eq(coverage(three_in_ten, 0.3), 0.95, 0.02);
}

/* All of a game's occasions go the same way, so they are far from independent. */
static Estimate lumpy_rate(void) {
    Sums sums = {0};
    for (int game = 0; game < GAMES; game++) {
        int occasions = (int)random_below(&chance, 20);
        sums_add(&sums, random_below(&chance, 4) ? 0 : occasions, occasions);
    }
    return estimate_ratio(&sums);
}

Test(estimate, a_rate_counts_games_and_not_occasions) {
    cr_assert_float_eq(coverage(lumpy_rate, 0.25), 0.95, 0.02);
}

static Estimate median_of_0_to_998(void) {
    int counts[999] = {0};
    for (int game = 0; game < GAMES; game++)
        counts[random_below(&chance, 999)]++;
    return estimate_quantile(counts, 998, 0.5);
}

Test(estimate, a_median_has_its_margin) {
    cr_assert_float_eq(coverage(median_of_0_to_998, 499), 0.965, 0.025);
}

Test(estimate, a_clean_sweep_has_a_margin_and_nothing_has_no_value) {
    Sums sums = {0};
    cr_assert(isnan(estimate_share(&sums).value) && isnan(estimate_ratio(&sums).value));
    for (int game = 0; game < 20; game++)
        sums_add(&sums, 1, 1);
    cr_assert_eq(estimate_share(&sums).value, 1);
    cr_assert_gt(estimate_share(&sums).margin, 0.1);
}

Test(estimate, chance_is_seldom_a_finding_however_many_are_compared) {
    enum { STUDIES = 200, COMPARISONS = 50 };
    int misled = 0;
    for (int study = 0; study < STUDIES; study++) {
        bool has_finding = false;
        for (int i = 0; i < COMPARISONS; i++)
            has_finding |= estimates_differ(three_in_ten(), three_in_ten(), COMPARISONS);
        misled += has_finding;
    }
    cr_assert_leq(misled, STUDIES / 10);
    cr_assert(estimates_differ(three_in_ten(), (Estimate){0.55, 0}, COMPARISONS));
}

#include <criterion/criterion.h>
#include <math.h>

#include "rules/random.h"
#include "server/programs/arena/statistics.h"

/* The figures in these two are those of fastchess's own tests (app/tests, commit 74deac2). */
Test(statistics, the_ratio_is_that_of_fastchess) {
    cr_expect_float_eq(sprt_ratio(&(Pairs){{223, 9863, 21279, 10037, 246}}, (Hypotheses){0.5, 2.5}),
                       -3.07, 0.01);
    cr_expect_float_eq(sprt_ratio(&(Pairs){{871, 26175, 55983, 26678, 821}}, (Hypotheses){0, 2}),
                       -4.98, 0.01);
    cr_expect_float_eq(sprt_bound(), 2.94, 0.01);
}

Test(statistics, elo_is_that_of_fastchess) {
    const struct {
        Pairs pairs;
        double elo, margin;
    } cases[] = {{{{34, 54, 63, 64, 75}}, 55.58, 27.65},
                 {{{332, 433, 498, 333, 334}}, -8.64, 10.33},
                 {{{7895, 8757, 5685, 568, 9999}}, -21.04, 2.95}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect_float_eq(pairs_elo(&cases[i].pairs), cases[i].elo, 0.01);
        cr_expect_float_eq(pairs_elo_margin(&cases[i].pairs), cases[i].margin,
                           cases[i].margin / 100);
    }
}

Test(statistics, a_clean_sweep_has_a_margin_and_a_finite_elo) {
    Pairs sweep = {{[4] = 10}};
    cr_expect_gt(pairs_margin(&sweep), 0.1);
    cr_expect(isfinite(pairs_elo(&sweep)) && pairs_elo(&sweep) > 400);
}

/* A fifth of the games are drawn. */
static int play_pair(Random *random, double elo) {
    double score = 1 / (1 + pow(10, -elo / 400));
    int half_points = 0;
    for (int game = 0; game < 2; game++) {
        double chance = random_below(random, 1000000) / 1e6;
        half_points += (chance < score - 0.1) + (chance < score + 0.1);
    }
    return half_points;
}

static double share_accepting_h1(double elo) {
    enum { RUNS = 1000 };
    Random random = {1};
    int accepted = 0;
    for (int run = 0; run < RUNS; run++) {
        Pairs pairs = {0};
        SprtVerdict verdict;
        do
            pairs.counts[play_pair(&random, elo)]++;
        while (!(verdict = sprt_verdict(sprt_ratio(&pairs, (Hypotheses){0, 50}))));
        accepted += verdict == SPRT_H1;
    }
    return (double)accepted / RUNS;
}

Test(statistics, each_error_comes_about_once_in_twenty) {
    double between_equals = share_accepting_h1(0), if_stronger = share_accepting_h1(50);
    cr_log_info("H1 between equals: %.3f, at 50 Elo: %.3f", between_equals, if_stronger);
    cr_expect_float_eq(between_equals, 0.05, 0.02);
    cr_expect_float_eq(if_stronger, 0.95, 0.02);
}

Test(statistics, the_margin_covers_the_truth_nineteen_times_in_twenty) {
    Random random = {2};
    int covered = 0;
    for (int run = 0; run < 2000; run++) {
        Pairs pairs = {0};
        for (int pair = 0; pair < 50; pair++)
            pairs.counts[play_pair(&random, 0)]++;
        covered += fabs(pairs_score(&pairs) - 0.5) <= pairs_margin(&pairs);
    }
    cr_expect_float_eq(covered / 2000.0, 0.95, 0.02);
}

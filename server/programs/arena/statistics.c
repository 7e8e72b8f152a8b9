#include "server/programs/arena/statistics.h"

#include <math.h>

static const double Z_95 = 1.96, ERROR_CHANCE = 0.05;
/* Stands for an outcome that was never seen, so that every mean can be fitted. */
static const double NEVER_SEEN = 1e-3;

enum { HALVINGS = 40 };

static double score_of(int outcome) {
    return (double)outcome / (PAIR_OUTCOMES - 1);
}

static double moment(const Pairs *pairs, int power) {
    double sum = 0;
    for (int i = 0; i < PAIR_OUTCOMES; i++)
        sum += pairs->counts[i] * pow(score_of(i), power);
    return sum;
}

double pairs_score(const Pairs *pairs) {
    return moment(pairs, 0) > 0 ? moment(pairs, 1) / moment(pairs, 0) : 0.5;
}

/* A won and a lost pair are added, or a clean sweep would claim a margin of nothing. */
double pairs_margin(const Pairs *pairs) {
    double samples = moment(pairs, 0) + 2, mean = (moment(pairs, 1) + 1) / samples;
    double variance = (moment(pairs, 2) + 1) / samples - mean * mean;
    return Z_95 * sqrt(variance / (samples - 1));
}

static double elo_of(const Pairs *pairs, double score) {
    double least = 0.25 / fmax(moment(pairs, 0), 1);
    score = fmin(fmax(score, least), 1 - least);
    return 400 * log10(score / (1 - score));
}

double pairs_elo(const Pairs *pairs) {
    return elo_of(pairs, pairs_score(pairs));
}

double pairs_elo_margin(const Pairs *pairs) {
    double score = pairs_score(pairs), margin = pairs_margin(pairs);
    return (elo_of(pairs, score + margin) - elo_of(pairs, score - margin)) / 2;
}

/* How much less likely the results are under the likeliest distribution that has this Elo's mean
 * than under their own. That one weighs each outcome by 1 / (1 + tilt * its distance from the
 * mean). */
static double misfit(const Pairs *pairs, double elo) {
    double mean = 1 / (1 + pow(10, -elo / 400)), low = -1 / (1 - mean), high = 1 / mean, sum = 0;
    for (int i = 0; i < HALVINGS; i++) {
        double tilt = (low + high) / 2, excess = 0;
        for (int outcome = 0; outcome < PAIR_OUTCOMES; outcome++) {
            double distance = score_of(outcome) - mean;
            excess += fmax(pairs->counts[outcome], NEVER_SEEN) * distance / (1 + tilt * distance);
        }
        *(excess > 0 ? &low : &high) = tilt;
    }
    for (int outcome = 0; outcome < PAIR_OUTCOMES; outcome++)
        sum += fmax(pairs->counts[outcome], NEVER_SEEN) *
               log1p((low + high) / 2 * (score_of(outcome) - mean));
    return sum;
}

double sprt_ratio(const Pairs *pairs, Hypotheses hypotheses) {
    return misfit(pairs, hypotheses.elo0) - misfit(pairs, hypotheses.elo1);
}

double sprt_bound(void) {
    return log((1 - ERROR_CHANCE) / ERROR_CHANCE);
}

SprtVerdict sprt_verdict(double ratio) {
    return ratio >= sprt_bound() ? SPRT_H1 : ratio <= -sprt_bound() ? SPRT_H0 : SPRT_UNDECIDED;
}

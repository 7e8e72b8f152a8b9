/* The names follow Glickman's paper, "Example of the Glicko-2 system". */
#include "rules/rating.h"

#include <math.h>

static const double SCALE = 173.7178, TAU = 0.5, TOLERANCE = 0.000001;

typedef struct {
    double phi, sigma; /* before the period */
    double v;          /* the variance of a rating drawn from the results alone */
    double delta;      /* the improvement that they suggest */
} Period;

static double square(double x) {
    return x * x;
}

/* Zero where x is the logarithm of the new volatility's square. */
static double misfit(const Period *period, double x) {
    double spread = square(period->phi) + period->v + exp(x);
    return exp(x) * (square(period->delta) - spread) / (2 * square(spread)) -
           (x - log(square(period->sigma))) / square(TAU);
}

static double far_side_of_root(const Period *period, double start) {
    double excess = square(period->delta) - square(period->phi) - period->v;
    if (excess > 0)
        return log(excess);
    int steps = 1;
    while (misfit(period, start - steps * TAU) < 0)
        steps++;
    return start - steps * TAU;
}

/* By the Illinois method. */
static double new_volatility(const Period *period) {
    double a = log(square(period->sigma)), b = far_side_of_root(period, a);
    double at_a = misfit(period, a), at_b = misfit(period, b);
    while (fabs(b - a) > TOLERANCE) {
        double c = a + (a - b) * at_a / (at_b - at_a), at_c = misfit(period, c);
        if (at_c * at_b <= 0) {
            a = b;
            at_a = at_b;
        } else {
            at_a /= 2;
        }
        b = c;
        at_b = at_c;
    }
    return exp(a / 2);
}

Rating rating_after(Rating before, const RatedResult *results, int count) {
    double information = 0, surprise = 0;
    for (int i = 0; i < count; i++) {
        Rating opponent = results[i].opponent;
        double g = 1 / sqrt(1 + 3 * square(opponent.deviation / SCALE / M_PI));
        double odds_against = exp(-g * (before.rating - opponent.rating) / SCALE);
        double expected = 1 / (1 + odds_against);
        /* 1 - expected would round to 0 in a hopeless mismatch. */
        information += square(g * expected) * odds_against;
        surprise += g * (results[i].score - expected);
    }
    Period period = {.phi = before.deviation / SCALE,
                     .sigma = before.volatility,
                     .v = 1 / information,
                     .delta = surprise / information};
    double sigma = new_volatility(&period);
    double phi = 1 / sqrt(1 / (square(period.phi) + square(sigma)) + information);
    return (Rating){before.rating + SCALE * square(phi) * surprise, SCALE * phi, sigma};
}

bool rating_counts(const Match *match) {
    return match->status == MATCH_FINISHED && match_own_plies(match) >= MATCH_ABORT_PLIES &&
           !match_ended_by(match, MATCH_BY_FORFEIT) &&
           !match_ended_by(match, MATCH_BY_ADJUDICATION);
}

void rating_apply(const Match *match, Rating ratings[2]) {
    static const double SCORES[] = {[OUTCOME_WON] = 1, [OUTCOME_DRAWN] = 0.5, [OUTCOME_LOST] = 0};
    RatedResult for_x = {ratings[SIDE_O], SCORES[match_outcome(match, SIDE_X)]};
    RatedResult for_o = {ratings[SIDE_X], SCORES[match_outcome(match, SIDE_O)]};
    ratings[SIDE_X] = rating_after(ratings[SIDE_X], &for_x, 1);
    ratings[SIDE_O] = rating_after(ratings[SIDE_O], &for_o, 1);
}

/* Glickman's c squared, for a day. */
static const double DAILY_VARIANCE = (110.0 * 110 - 60.0 * 60) / 365;

Rating rating_after_idling(Rating rating, int64_t idle_ms) {
    int64_t days = idle_ms / RATING_DAY_MS;
    if (days > 0 && rating.deviation < RATING_NEW.deviation)
        rating.deviation = fmin(sqrt(square(rating.deviation) + DAILY_VARIANCE * (double)days),
                                RATING_NEW.deviation);
    return rating;
}

int64_t rating_settled_for_ms(Rating rating) {
    int64_t idle_ms = 0;
    while (!rating_is_provisional(rating_after_idling(rating, idle_ms)))
        idle_ms += RATING_DAY_MS;
    return idle_ms;
}

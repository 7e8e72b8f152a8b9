/* The names follow Glickman's paper, "Example of the Glicko-2 system". */
#include "rules/rating.h"

#include <math.h>

static const double SCALE = 173.7178, TAU = 0.5, TOLERANCE = 0.000001;

/* No loop here relies on a rating to end it, since a stored one may be anything. */
enum { MOST_STEPS = 1000, MOST_SETTLED_DAYS = 1000 };

static const Rating LOWEST = {-2500, 10, 0.01}, HIGHEST = {5500, 350, 0.1};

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
    /* Glickman steps down until the misfit is positive. With this tau, one step always does. */
    return excess > 0 ? log(excess) : start - TAU;
}

/* By the Illinois method. */
static double new_volatility(const Period *period) {
    double a = log(square(period->sigma)), b = far_side_of_root(period, a);
    double at_a = misfit(period, a), at_b = misfit(period, b);
    for (int step = 0; step < MOST_STEPS && fabs(b - a) > TOLERANCE; step++) {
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

void rating_apply_unbounded(const Match *match, Rating ratings[2]) {
    static const double SCORES[] = {[OUTCOME_WON] = 1, [OUTCOME_DRAWN] = 0.5, [OUTCOME_LOST] = 0};
    RatedResult for_x = {ratings[SIDE_O], SCORES[match_outcome(match, SIDE_X)]};
    RatedResult for_o = {ratings[SIDE_X], SCORES[match_outcome(match, SIDE_O)]};
    ratings[SIDE_X] = rating_after(ratings[SIDE_X], &for_x, 1);
    ratings[SIDE_O] = rating_after(ratings[SIDE_O], &for_o, 1);
}

static double within(double value, double lowest, double highest) {
    return fmin(fmax(value, lowest), highest);
}

static Rating bounded(Rating rating) {
    return (Rating){within(rating.rating, LOWEST.rating, HIGHEST.rating),
                    within(rating.deviation, LOWEST.deviation, HIGHEST.deviation),
                    within(rating.volatility, LOWEST.volatility, HIGHEST.volatility)};
}

/* It ran away before there were bounds, and says nothing of its player. NaN counts too. */
static bool has_run_away(Rating rating) {
    return !(rating.rating >= LOWEST.rating && rating.rating <= HIGHEST.rating);
}

void rating_apply(const Match *match, Rating ratings[2]) {
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        ratings[side] = has_run_away(ratings[side]) ? RATING_NEW : bounded(ratings[side]);
    rating_apply_unbounded(match, ratings);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        ratings[side] = bounded(ratings[side]);
}

bool rating_counts_guarded(const Match *match) {
    return match->status == MATCH_FINISHED && match_own_plies(match) >= MATCH_ABORT_PLIES &&
           !match_ended_by(match, MATCH_BY_ADJUDICATION);
}

/* A game that ends on the board was played out, however short it is. */
static bool was_cut_short(const Match *match) {
    return match_own_plies(match) <= RATING_SHORT_PLIES &&
           (match_ended_by(match, MATCH_BY_RESIGNATION) ||
            match_ended_by(match, MATCH_BY_TIMEOUT) || match_ended_by(match, MATCH_BY_FORFEIT) ||
            match_ended_by(match, MATCH_BY_AGREEMENT));
}

static bool would_gain(const Match *match, Side side, const Rating before[2]) {
    Outcome outcome = match_outcome(match, side);
    return outcome == OUTCOME_WON ||
           (outcome == OUTCOME_DRAWN && before[side].rating < before[side_other(side)].rating);
}

void rating_apply_guarded(const Match *match, Rating ratings[2], bool moved[2]) {
    const Rating before[] = {ratings[SIDE_X], ratings[SIDE_O]};
    rating_apply(match, ratings);
    moved[SIDE_X] = moved[SIDE_O] = true;
    if (!was_cut_short(match))
        return;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (rating_is_provisional(before[side_other(side)]) && would_gain(match, side, before)) {
            ratings[side] = before[side];
            moved[side] = false;
        } else if (rating_is_provisional(before[side])) {
            /* Or an account could settle by giving up again and again, and then be worth points. */
            ratings[side].deviation = fmax(ratings[side].deviation, RATING_PROVISIONAL_DEVIATION);
        }
    }
}

bool rating_can_refund(double change) {
    return change != 0 && fabs(change) <= RATING_LARGEST_CHANGE;
}

Rating rating_refunded(Rating rating, double change) {
    if (!has_run_away(rating))
        rating.rating = within(rating.rating - change, LOWEST.rating, HIGHEST.rating);
    return rating;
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
    int64_t days = 0;
    while (days < MOST_SETTLED_DAYS &&
           !rating_is_provisional(rating_after_idling(rating, days * RATING_DAY_MS)))
        days++;
    return days * RATING_DAY_MS;
}

#include "server/lab/estimate.h"

#include <math.h>

static const double Z_95 = 1.96, ERROR_CHANCE = 0.05;
static const Estimate UNKNOWN = {NAN, NAN};

void sums_add(Sums *sums, double amount, double per) {
    sums->games++;
    sums->amount += amount;
    sums->per += per;
    sums->amount_squares += amount * amount;
    sums->per_squares += per * per;
    sums->products += amount * per;
}

/* The delta method: each game's error is how far its amount is from what the ratio predicts for its
 * occasions. `residuals` is the sum of those errors' squares, multiplied out. */
Estimate estimate_ratio(const Sums *sums) {
    if (sums->per == 0 || sums->games < 2)
        return UNKNOWN;
    double ratio = sums->amount / sums->per;
    double residuals =
        sums->amount_squares - 2 * ratio * sums->products + ratio * ratio * sums->per_squares;
    return (Estimate){ratio, Z_95 * sqrt(fmax(residuals, 0) * sums->games / (sums->games - 1)) /
                                 sums->per};
}

/* As Agresti and Coull do, the margin counts two more games at each extreme. */
Estimate estimate_share(const Sums *sums) {
    if (sums->games == 0)
        return UNKNOWN;
    Sums padded = *sums;
    for (int i = 0; i < 4; i++)
        sums_add(&padded, i % 2, 1);
    return (Estimate){sums->amount / sums->games, estimate_ratio(&padded).margin};
}

/* Ranks count from 1. */
static int value_at(const int *counts, int total, double rank) {
    rank = fmin(fmax(rank, 1), total);
    int value = 0;
    for (int seen = counts[0]; seen < rank; seen += counts[value])
        value++;
    return value;
}

/* The number of games below a quantile is binomial, which gives the ranks that enclose it. Half a
 * step is added for the values being whole. */
Estimate estimate_quantile(const int *counts, int highest, double share) {
    int total = 0;
    for (int value = 0; value <= highest; value++)
        total += counts[value];
    if (!total)
        return UNKNOWN;
    double rank = share * total, reach = Z_95 * sqrt(total * share * (1 - share));
    int value = value_at(counts, total, ceil(rank));
    int low = value_at(counts, total, floor(rank - reach));
    int high = value_at(counts, total, ceil(rank + reach) + 1);
    return (Estimate){value, fmax(fmax(value - low, high - value), 0.5)};
}

Estimate estimate_widen(Estimate estimate, int games, int distinct) {
    return (Estimate){estimate.value, estimate.margin * sqrt((double)games / distinct)};
}

/* With Bonferroni's correction: the chance of an error is shared among all the comparisons. */
bool estimates_differ(Estimate first, Estimate second, int comparisons) {
    double gap = fabs(first.value - second.value);
    double deviation = hypot(first.margin, second.margin) / Z_95;
    return gap > first.margin + second.margin &&
           erfc(gap / deviation / M_SQRT2) < ERROR_CHANCE / comparisons;
}

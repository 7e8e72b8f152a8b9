/* Figures with their margins at 95%. */
#ifndef MORPION_SERVER_LAB_ESTIMATE_H
#define MORPION_SERVER_LAB_ESTIMATE_H

#include <stdbool.h>

/* Both are NAN if there was nothing to measure. */
typedef struct {
    double value, margin;
} Estimate;

/* Sums of one measure for each game: `amount` in all, over `per` occasions. */
typedef struct {
    double games, amount, per, amount_squares, per_squares, products;
} Sums;

void sums_add(Sums *sums, double amount, double per);

/* The amount for each occasion. A game's occasions need not be independent of one another. */
Estimate estimate_ratio(const Sums *sums);
/* For one amount from 0 to 1 a game. Even a clean sweep has a margin. */
Estimate estimate_share(const Sums *sums);
/* `counts` says how many games had each whole value from 0 to `highest`. */
Estimate estimate_quantile(const int *counts, int highest, double share);

/* A game that repeats another tells nothing new, so a margin rests on the distinct ones. */
Estimate estimate_widen(Estimate estimate, int games, int distinct);

/* Whether two independent estimates differ by more than chance would give, when this is one of
 * `comparisons` that are looked at. Their margins are then apart too. */
bool estimates_differ(Estimate first, Estimate second, int comparisons);

#endif

/* What results say about strength. The two games of an opening are not independent, so a sample is
 * a pair of games. */
#ifndef MORPION_SERVER_PROGRAMS_ARENA_STATISTICS_H
#define MORPION_SERVER_PROGRAMS_ARENA_STATISTICS_H

enum { PAIR_OUTCOMES = 5 };

/* How many pairs gave 0, 0.5, 1, 1.5 and 2 points. They need not be whole numbers. */
typedef struct {
    double counts[PAIR_OUTCOMES];
} Pairs;

/* From 0 to 1, as is its margin at 95%. */
double pairs_score(const Pairs *pairs);
double pairs_margin(const Pairs *pairs);

/* The logistic Elo above the opponents. A clean sweep counts as if half a point were dropped. */
double pairs_elo(const Pairs *pairs);
double pairs_elo_margin(const Pairs *pairs);

typedef struct {
    double elo0, elo1;
} Hypotheses;

typedef enum { SPRT_UNDECIDED, SPRT_H0, SPRT_H1 } SprtVerdict;

/* The generalised log-likelihood ratio of elo1 to elo0. */
double sprt_ratio(const Pairs *pairs, Hypotheses hypotheses);
/* The ratio at which either is accepted, for a 5% chance of each error. */
double sprt_bound(void);
SprtVerdict sprt_verdict(double ratio);

#endif

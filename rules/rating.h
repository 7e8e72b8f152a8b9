/* Glicko-2, by Mark Glickman, with tau at 0.5. */
#ifndef MORPION_RULES_RATING_H
#define MORPION_RULES_RATING_H

#include "rules/match.h"

typedef struct {
    double rating, deviation, volatility;
} Rating;

#define RATING_NEW ((Rating){1500, 350, 0.06})

static inline bool rating_is_provisional(Rating rating) {
    return rating.deviation >= 110;
}

enum { RATING_DAY_MS = 24 * 3600 * 1000 };

/* The deviation grows with each whole day without a rated match: from 60 to 110 in a year. */
Rating rating_after_idling(Rating rating, int64_t idle_ms);
/* The idle time from which it is provisional; 0 if it is already. */
int64_t rating_settled_for_ms(Rating rating);

typedef struct {
    Rating opponent;
    double score; /* 1, 0.5 or 0 */
} RatedResult;

/* After one rating period with these results, of which there is at least one. */
Rating rating_after(Rating before, const RatedResult *results, int count);

/* Whether a rated match counts: finished after two plies or more, not forfeited or adjudicated. */
bool rating_counts(const Match *match);
/* Moves both sides' ratings, each from the other's old one. The match is a period of its own.
 * Left alone, volatility creeps up over some 200,000 matches until the rating is infinite. So it
 * stays within 0.01 to 0.1, the deviation within 10 to 350, and the rating within 4,000 of 1500. */
void rating_apply(const Match *match, Rating ratings[2]);
/* The same without bounds, to work out again what versions before 0.3.0 have stored. */
void rating_apply_unbounded(const Match *match, Rating ratings[2]);

#endif

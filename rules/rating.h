/* Glicko-2, by Mark Glickman, with tau at 0.5. */
#ifndef MORPION_RULES_RATING_H
#define MORPION_RULES_RATING_H

#include "rules/match.h"

typedef struct {
    double rating, deviation, volatility;
} Rating;

#define RATING_NEW ((Rating){1500, 350, 0.06})

enum { RATING_PROVISIONAL_DEVIATION = 110 };

static inline bool rating_is_provisional(Rating rating) {
    return rating.deviation >= RATING_PROVISIONAL_DEVIATION;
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

/* Whether a rated match was played: finished after two plies or more, and neither forfeited nor
 * adjudicated. Before the guarded rule below, only those counted. */
bool rating_counts(const Match *match);
/* Moves both sides' ratings, each from the other's old one. The match is a period of its own.
 * Left alone, volatility creeps up over some 200,000 matches until the rating is infinite. So it
 * stays within 0.01 to 0.1, the deviation within 10 to 350, and the rating within 4,000 of 1500. */
void rating_apply(const Match *match, Rating ratings[2]);
/* The same without bounds, to work out again what versions before 0.3.0 have stored. */
void rating_apply_unbounded(const Match *match, Rating ratings[2]);

/* The guarded rule: nobody escapes a loss by leaving, or is raised by accounts made to lose. */

/* As rating_counts, but a forfeit after both have moved counts too. */
bool rating_counts_guarded(const Match *match);

enum { RATING_SHORT_PLIES = 10 };

/* As rating_apply, unless the match was given up or agreed drawn within RATING_SHORT_PLIES. Then a
 * side that would gain from a provisional opponent is left as it was, and no provisional rating
 * becomes settled. `moved` says, by side, whose rating it has replaced. */
void rating_apply_guarded(const Match *match, Rating ratings[2], bool moved[2]);

/* No match moves a rating so far, unless it had run away before there were bounds. */
enum { RATING_LARGEST_CHANGE = 1000 };

/* Whether a match's change of a rating is one to give back, if the match is annulled. */
bool rating_can_refund(double change);
/* With that change taken off, within the bounds. One that has run away stays as it is. */
Rating rating_refunded(Rating rating, double change);

#endif

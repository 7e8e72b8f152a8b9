/* A ladder: entrants are paired as they come free, and ranked by a rating from its games alone. */
#ifndef MORPION_RULES_LADDER_H
#define MORPION_RULES_LADDER_H

#include "rules/rating.h"
#include "rules/tournament.h"

enum {
    LADDER_MAX_ENTRANTS = 1024,
    LADDER_MEMORY = 4, /* opponents */
    LADDER_COMPUTER_GAMES = 200,
    LADDER_PATIENCE_MS = 10000, /* in waiting for somebody other than the last opponent */
};

/* An entrant's record. */
typedef struct Climber {
    Rating rating;
    int won, drawn, lost;
    int lean;                  /* pairings begun as x, less those as o */
    int recent[LADDER_MEMORY]; /* opponents, the latest first; or NO_ENTRANT */
    int failures; /* those of `lost` in which its program crashed or played illegally */
} Climber;

Climber climber_new(void);
void climber_meet(Climber *climber, int opponent, Side side);

/* Adds a finished game to both records, which are by side. Absence costs nothing, so a game that
 * is forfeited before both have moved does not count. */
void ladder_add_result(const Match *match, Climber *const climbers[2]);
/* The same with rating_apply_unbounded. */
void ladder_add_unbounded_result(const Match *match, Climber *const climbers[2]);

/* What it is ranked by: a rating that it very likely has at least. */
static inline double ladder_merit(Rating rating) {
    return rating.rating - 2 * rating.deviation;
}

typedef struct {
    int entrant;
    const Climber *climber;
    int64_t waited_ms;
    unsigned kind, shunned; /* it meets nobody whose kind has a bit that it shuns */
} LadderCandidate;

/* Makes `most` pairings at most, the longest waiting first, and returns their number. It reorders
 * and uses up the candidates. `more_will_come`: somebody else is playing or resting. */
int ladder_pair(LadderCandidate *candidates, int count, bool more_will_come, int round, int most,
                Pairing *pairings);
/* The same when there are few places, and a queue for them. An opponent is then taken from near its
 * front, or those of a common rating would be chosen again and again while the others wait. */
int ladder_pair_in_turn(LadderCandidate *candidates, int count, bool more_will_come, int round,
                        int most, Pairing *pairings);

#endif

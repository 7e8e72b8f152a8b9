#include "rules/ladder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "rules/tournament/pairing.h"

/* What having met counts for, in points of rating apart. The last opponent is the last resort. */
static const double REPEAT_COSTS[LADDER_MEMORY] = {1e6, 400, 200, 100};

Climber climber_new(void) {
    Climber climber = {RATING_NEW};
    for (int i = 0; i < LADDER_MEMORY; i++)
        climber.recent[i] = NO_ENTRANT;
    return climber;
}

void climber_meet(Climber *climber, int opponent, Side side) {
    memmove(climber->recent + 1, climber->recent, (LADDER_MEMORY - 1) * sizeof *climber->recent);
    climber->recent[0] = opponent;
    climber->lean += side == SIDE_X ? 1 : -1;
}

static void add_result(const Match *match, Climber *const climbers[2],
                       void (*rate)(const Match *, Rating[2])) {
    if (match_ended_by(match, MATCH_BY_FORFEIT) &&
        (match_own_plies(match) < MATCH_ABORT_PLIES || match->winner == SIDE_NONE))
        return;
    Rating ratings[] = {climbers[SIDE_X]->rating, climbers[SIDE_O]->rating};
    rate(match, ratings);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Outcome outcome = match_outcome(match, side);
        climbers[side]->rating = ratings[side];
        climbers[side]->won += outcome == OUTCOME_WON;
        climbers[side]->drawn += outcome == OUTCOME_DRAWN;
        climbers[side]->lost += outcome == OUTCOME_LOST;
    }
}

void ladder_add_result(const Match *match, Climber *const climbers[2]) {
    add_result(match, climbers, rating_apply);
}

void ladder_add_unbounded_result(const Match *match, Climber *const climbers[2]) {
    add_result(match, climbers, rating_apply_unbounded);
}

static int longest_waiting_first(const void *left, const void *right) {
    const LadderCandidate *a = left, *b = right;
    return a->waited_ms == b->waited_ms  ? a->entrant - b->entrant
           : a->waited_ms > b->waited_ms ? -1
                                         : 1;
}

static double cost_of(const LadderCandidate *a, const LadderCandidate *b) {
    if (a->kind & b->shunned)
        return INFINITY;
    double cost = fabs(a->climber->rating.rating - b->climber->rating.rating);
    for (int i = 0; i < LADDER_MEMORY; i++)
        cost += REPEAT_COSTS[i] * (a->climber->recent[i] == b->entrant);
    return cost;
}

/* Its place after `first`, or 0. Two who finish together would otherwise meet for ever. */
static int find_partner(const LadderCandidate *first, int count, bool more_will_come) {
    double least =
        more_will_come && first->waited_ms < LADDER_PATIENCE_MS ? REPEAT_COSTS[0] : INFINITY;
    int best = 0;
    for (int i = 1; i < count; i++) {
        double cost = cost_of(first, first + i);
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

int ladder_pair(LadderCandidate *candidates, int count, bool more_will_come, int round, int most,
                Pairing *pairings) {
    qsort(candidates, (size_t)count, sizeof *candidates, longest_waiting_first);
    int made = 0;
    for (LadderCandidate *first = candidates, *end = candidates + count; first < end && made < most;
         first++) {
        LadderCandidate *partner =
            first + find_partner(first, (int)(end - first), more_will_come || made);
        if (partner == first)
            continue;
        pairings[made++] = first->climber->lean <= partner->climber->lean
                               ? pairing_new(round, first->entrant, partner->entrant)
                               : pairing_new(round, partner->entrant, first->entrant);
        memmove(partner, partner + 1, (size_t)(--end - partner) * sizeof *partner);
    }
    return made;
}

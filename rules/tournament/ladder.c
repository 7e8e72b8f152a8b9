#include "rules/ladder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "rules/tournament/format.h"
#include "rules/tournament/pairing.h"

/* What having met counts for, in points of rating apart. The last opponent is the last resort. */
static const double REPEAT_COSTS[LADDER_MEMORY] = {1e6, 400, 200, 100};
/* Likewise, for each candidate who has waited longer and is passed over. */
static const double QUEUE_JUMP_COST = 50;

Climber climber_new(void) {
    Climber record = {RATING_NEW};
    for (int i = 0; i < LADDER_MEMORY; i++)
        record.recent[i] = NO_ENTRANT;
    return record;
}

void climber_meet(Climber *record, int opponent, Side side) {
    memmove(record->recent + 1, record->recent, (LADDER_MEMORY - 1) * sizeof *record->recent);
    record->recent[0] = opponent;
    record->lean += side == SIDE_X ? 1 : -1;
}

static void add_result(const Match *match, Climber *const records[2],
                       void (*rate)(const Match *, Rating[2])) {
    if (match_is_no_show(match))
        return;
    Rating ratings[] = {records[SIDE_X]->rating, records[SIDE_O]->rating};
    rate(match, ratings);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Outcome outcome = match_outcome(match, side);
        records[side]->rating = ratings[side];
        records[side]->won += outcome == OUTCOME_WON;
        records[side]->drawn += outcome == OUTCOME_DRAWN;
        records[side]->lost += outcome == OUTCOME_LOST;
    }
}

void ladder_add_result(const Match *match, Climber *const records[2]) {
    add_result(match, records, rating_apply);
}

void ladder_add_unbounded_result(const Match *match, Climber *const records[2]) {
    add_result(match, records, rating_apply_unbounded);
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
static int find_partner(const LadderCandidate *first, int count, bool more_will_come,
                        double jump_cost) {
    double least =
        more_will_come && first->waited_ms < LADDER_PATIENCE_MS ? REPEAT_COSTS[0] : INFINITY;
    int best = 0;
    for (int i = 1; i < count; i++) {
        double cost = cost_of(first, first + i) + jump_cost * (i - 1);
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

static int pair(LadderCandidate *candidates, int count, bool more_will_come, int round, int most,
                double jump_cost, Pairing *pairings) {
    qsort(candidates, (size_t)count, sizeof *candidates, longest_waiting_first);
    int made = 0;
    for (LadderCandidate *first = candidates, *end = candidates + count; first < end && made < most;
         first++) {
        LadderCandidate *partner =
            first + find_partner(first, (int)(end - first), more_will_come || made, jump_cost);
        if (partner == first)
            continue;
        pairings[made++] = first->climber->lean <= partner->climber->lean
                               ? pairing_new(round, first->entrant, partner->entrant)
                               : pairing_new(round, partner->entrant, first->entrant);
        memmove(partner, partner + 1, (size_t)(--end - partner) * sizeof *partner);
    }
    return made;
}

int ladder_pair(LadderCandidate *candidates, int count, bool more_will_come, int round, int most,
                Pairing *pairings) {
    return pair(candidates, count, more_will_come, round, most, 0, pairings);
}

int ladder_pair_in_turn(LadderCandidate *candidates, int count, bool more_will_come, int round,
                        int most, Pairing *pairings) {
    return pair(candidates, count, more_will_come, round, most, QUEUE_JUMP_COST, pairings);
}

/* Those without a game come last, and share a rank. */
static void rank(const Tournament *tournament, Standings *standings) {
    for (Standing *row = standings->rows; row < standings->rows + standings->count; row++) {
        const Climber *record = &tournament->climbers[row->entrant];
        row->rating = record->rating;
        row->won = record->won;
        row->drawn = record->drawn;
        row->lost = record->lost;
        row->failures = record->failures;
        row->played = row->won + row->drawn + row->lost;
        row->points = row->won + row->drawn / 2.0;
        row->merit[0] = row->played > 0;
        row->merit[1] = row->played ? ladder_merit(row->rating) : 0;
    }
}

const FormatRules LADDER_RULES = {
    .name = "ladder", .max_entrants = LADDER_MAX_ENTRANTS, .rank = rank};

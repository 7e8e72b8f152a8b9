/* A Swiss round is the matching of least penalty among those present. In an odd field the bye is
 * one more vertex, placed last. */
#include "rules/tournament/swiss_pairing.h"

#include <stdint.h>
#include <stdlib.h>

#include "rules/tournament/matching.h"
#include "rules/tournament/pairing.h"
#include "rules/tournament/sides.h"

/* The penalties, from the least weighty. Each starts above what the one before can add up to over
 * 512 boards, so that no amount of one outweighs the next. */
enum {
    BOARD_BITS = 9,
    DISTANCE_BITS = 9,
    GAP_BITS = 9,
    LEAN_BITS = 3,
    SCORE_BITS = 13,
    MEETING_BITS = 7,

    SIDES_SHIFT = 2 * DISTANCE_BITS + BOARD_BITS,
    SCORES_SHIFT = SIDES_SHIFT + 2 * LEAN_BITS + BOARD_BITS,
    BYE_SHIFT = SCORES_SHIFT + 2 * GAP_BITS + BOARD_BITS,
    BREACH_SHIFT = BYE_SHIFT + SCORE_BITS,
    MEETINGS_SHIFT = BREACH_SHIFT + BOARD_BITS + 1,
    REPEAT_SHIFT = MEETINGS_SHIFT + MEETING_BITS + BOARD_BITS,
};
_Static_assert(REPEAT_SHIFT < (int)MATCHING_WEIGHT_BITS, "the penalties must fit a weight");

typedef struct {
    int entrant; /* NO_ENTRANT for the bye */
    int score;   /* in half points */
    int lean;
    unsigned bans; /* see SideHistory */
    bool has_won_by_forfeit;
    int handicap;   /* see set_handicaps */
    int half_group; /* how far apart the top and bottom halves of those on this score are */
} Contender;

typedef struct {
    int count;
    int gap_unit; /* 1, unless the scores are too far apart for GAP_BITS */
    Contender contenders[MATCHING_MAX_VERTICES]; /* by score, then by seed */
    int mates[MATCHING_MAX_VERTICES];
    uint8_t meetings[]; /* of each two contenders */
} Field;

static int capped(int value, int bits) {
    return value < 1 << bits ? value : (1 << bits) - 1;
}

static Weight squared(int value) {
    return (int64_t)value * value;
}

/* When both are due the same side, the one who is due it less goes without. */
static int side_refused(const Contender *a, const Contender *b) {
    if (a->lean * b->lean <= 0)
        return 0;
    return capped(abs(a->lean) < abs(b->lean) ? abs(a->lean) : abs(b->lean), LEAN_BITS);
}

/* Of FIDE's absolute rules, other than that against repeats. */
static bool is_a_breach(const Contender *higher, const Contender *lower) {
    if (lower->entrant == NO_ENTRANT)
        return higher->has_won_by_forfeit;
    return sides_breaches(higher->bans, lower->bans) && sides_breaches(lower->bans, higher->bans);
}

static Weight penalty(const Field *field, int a, int b) {
    const Contender *higher = &field->contenders[a < b ? a : b];
    const Contender *lower = &field->contenders[a < b ? b : a];
    int meetings = field->meetings[a * field->count + b];
    int gap = higher->score - lower->score;
    bool is_bye = lower->entrant == NO_ENTRANT;
    /* Between groups, the last of the one ideally meets the first of the next. */
    int ideal_distance = gap == 0 && !is_bye ? higher->half_group : 1;
    /* Rounded up. This runs for every edge, so the usual case is spared a division. */
    int units = field->gap_unit == 1 ? gap : (gap + field->gap_unit - 1) / field->gap_unit;
    Weight for_gap =
        is_bye ? (Weight)capped(gap, SCORE_BITS) << BYE_SHIFT : squared(units) << SCORES_SHIFT;
    return (Weight)(meetings > 0) << REPEAT_SHIFT | (Weight)meetings << MEETINGS_SHIFT |
           (Weight)is_a_breach(higher, lower) << BREACH_SHIFT | for_gap |
           squared(side_refused(higher, lower)) << SIDES_SHIFT |
           squared(capped(abs(abs(a - b) - ideal_distance), DISTANCE_BITS));
}

static Weight weigh(const void *graph, int a, int b) {
    const Field *field = graph;
    int handicaps = field->contenders[a].handicap + field->contenders[b].handicap;
    return handicaps * ((Weight)1 << SIDES_SHIFT) / 2 - penalty(field, a, b);
}

static int by_score_then_seed(const void *left, const void *right) {
    const Contender *a = left, *b = right;
    return a->score != b->score ? b->score - a->score : a->entrant - b->entrant;
}

static bool sits_out(const Tournament *tournament, int entrant) {
    return tournament->sits_out && tournament->sits_out[entrant];
}

static void list_contenders(Field *field, const Tournament *tournament, const SideHistory *sides) {
    /* An even number of games is fair in itself. */
    bool has_bans = tournament->edition >= EDITION_STRICT && tournament->games_per_pairing % 2;
    Contender *contenders = field->contenders;
    for (int entrant = 0; entrant < tournament->entrant_count; entrant++)
        contenders[entrant] = (Contender){.entrant = entrant,
                                          .lean = sides[entrant].lean,
                                          .bans = has_bans ? sides[entrant].bans : 0};
    for (int i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        for (int place = 0; place < 2 && pairing->entrants[place] != NO_ENTRANT; place++) {
            Contender *contender = &contenders[pairing->entrants[place]];
            contender->score += pairing_half_points(tournament, pairing, place);
            contender->has_won_by_forfeit |= tournament->edition >= EDITION_STRICT &&
                                             pairing->won[place] &&
                                             pairing_forfeited_by(tournament, pairing, 1 - place);
        }
    }
    for (int entrant = 0; entrant < tournament->entrant_count; entrant++)
        if (!tournament->withdrawn[entrant] && !sits_out(tournament, entrant))
            contenders[field->count++] = contenders[entrant];
    qsort(contenders, field->count, sizeof *contenders, by_score_then_seed);
    int spread = field->count ? contenders[0].score - contenders[field->count - 1].score : 0;
    field->gap_unit = 1 + spread / ((1 << GAP_BITS) - 1);
}

/* Where most of a group are due one side, some must go without. Left to find that out, the matching
 * searches the whole group for each of them, which is ten times slower. So half of that penalty is
 * paid back on every edge of the majority, and charged on those of the rest. This adds the same to
 * every matching, so the best one stays the best. */
static void set_handicaps(Contender *group, int size) {
    int surplus = 0, least = (1 << LEAN_BITS) - 1;
    for (int i = 0; i < size; i++)
        surplus += (group[i].lean > 0) - (group[i].lean < 0);
    if (abs(surplus) < 2)
        return;
    for (int i = 0; i < size; i++)
        if (group[i].lean * surplus > 0 && abs(group[i].lean) < least)
            least = abs(group[i].lean);
    for (int i = 0; i < size; i++)
        group[i].handicap = group[i].lean * surplus > 0 ? least * least : -least * least;
}

/* A group's first is left out if someone must come down to meet them, and its last if odd. */
static void measure_groups(Field *field) {
    Contender *contenders = field->contenders;
    for (int start = 0, end = 0; start < field->count; start = end) {
        while (end < field->count && contenders[end].score == contenders[start].score)
            end++;
        for (int i = start; i < end; i++)
            contenders[i].half_group = (end - start - start % 2) / 2;
        set_handicaps(&contenders[start], end - start);
    }
}

static void add_bye(Field *field) {
    if (field->count % 2 == 0)
        return;
    /* It refuses nobody a side, so it must outweigh what set_handicaps pays back. */
    field->contenders[field->count] =
        (Contender){.entrant = NO_ENTRANT, .handicap = -(1 << 2 * LEAN_BITS)};
    field->count++;
}

static void count_meetings(Field *field, const Tournament *tournament) {
    /* By entrant less NO_ENTRANT, so that the bye has a place; counted from 1, for 0 is absent. */
    int positions[MATCHING_MAX_VERTICES + 1] = {0};
    for (int i = 0; i < field->count; i++)
        positions[field->contenders[i].entrant - NO_ENTRANT] = i + 1;
    for (int i = 0; i < tournament->pairing_count; i++) {
        const int *entrants = tournament->pairings[i].entrants;
        int a = positions[entrants[0] - NO_ENTRANT] - 1;
        int b = positions[entrants[1] - NO_ENTRANT] - 1;
        /* FIDE lets one who has had a half-point bye be given the full one. */
        if (a < 0 || b < 0 || tournament->pairings[i].is_half_bye)
            continue;
        uint8_t *meetings = &field->meetings[a * field->count + b];
        *meetings = capped(*meetings + 1, MEETING_BITS);
        field->meetings[b * field->count + a] = *meetings;
    }
}

static void mate_halves(Field *field, int present) {
    int half = present / 2;
    for (int i = 0; i < field->count; i++)
        field->mates[i] = i < half ? i + half : i < 2 * half ? i - half : i ^ 1;
}

static bool find_mates(Field *field, const Tournament *tournament, int round) {
    int present = field->count;
    measure_groups(field);
    add_bye(field);
    if (round > 1 && present > 0) {
        count_meetings(field, tournament);
        return matching_find(field->count, weigh, field, field->mates);
    }
    mate_halves(field, present);
    return true;
}

static Pairing seat(const Contender *higher, const Contender *lower, const SideHistory *sides,
                    int round, int board) {
    int if_higher_starts = sides_breaches(higher->bans, lower->bans),
        if_lower_starts = sides_breaches(lower->bans, higher->bans);
    if (if_higher_starts == if_lower_starts)
        return sides_assign(sides, round, board, higher->entrant, lower->entrant);
    return if_higher_starts < if_lower_starts ? pairing_new(round, higher->entrant, lower->entrant)
                                              : pairing_new(round, lower->entrant, higher->entrant);
}

/* In the order of each board's better placed entrant; the bye comes last. */
static int list_boards(const Field *field, int round, const SideHistory *sides, Pairing *pairings) {
    int count = 0, bye = NO_ENTRANT;
    for (int i = 0; i < field->count; i++) {
        if (field->mates[i] < i)
            continue;
        const Contender *higher = &field->contenders[i],
                        *lower = &field->contenders[field->mates[i]];
        if (lower->entrant == NO_ENTRANT) {
            bye = higher->entrant;
        } else {
            pairings[count] = seat(higher, lower, sides, round, count);
            count++;
        }
    }
    if (bye != NO_ENTRANT)
        pairings[count++] = pairing_new(round, bye, NO_ENTRANT);
    return count;
}

static int list_half_byes(const Tournament *tournament, int round, Pairing *pairings) {
    int count = 0;
    for (int entrant = 0; entrant < tournament->entrant_count; entrant++)
        if (!tournament->withdrawn[entrant] && sits_out(tournament, entrant))
            pairings[count++] = (Pairing){round, {entrant, NO_ENTRANT}, .is_half_bye = true};
    return count;
}

int swiss_pair(const Tournament *tournament, int round, Pairing *pairings) {
    size_t most = tournament->entrant_count + 1;
    Field *field = calloc(1, sizeof *field + most * most);
    SideHistory *sides = sides_histories(tournament);
    int count = -1;
    if (field && sides) {
        list_contenders(field, tournament, sides);
        if (find_mates(field, tournament, round)) {
            count = list_boards(field, round, sides, pairings);
            count += list_half_byes(tournament, round, &pairings[count]);
        }
    }
    free(sides);
    free(field);
    return count;
}

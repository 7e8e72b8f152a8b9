/* A Swiss round is the matching of least penalty among those present. In an odd field the bye is
 * one more vertex, placed last. */
#include <stdint.h>
#include <stdlib.h>

#include "rules/tournament/formats.h"
#include "rules/tournament/matching.h"
#include "rules/tournament/pairing.h"
#include "rules/tournament/sides.h"

/* The penalties, from the least weighty. Each starts above what the one before can add up to over
 * 512 boards, so that no amount of one outweighs the next. */
enum {
    BOARD_BITS = 9,
    ORDER_BITS = 20,
    LEAN_BITS = 3,
    SCORE_BITS = 13,
    MEETING_BITS = 7,

    SIDES_SHIFT = ORDER_BITS + BOARD_BITS,
    SCORES_SHIFT = SIDES_SHIFT + 2 * LEAN_BITS + BOARD_BITS,
    BYE_SHIFT = SCORES_SHIFT + 2 * SCORE_BITS + BOARD_BITS,
    MEETINGS_SHIFT = BYE_SHIFT + SCORE_BITS,
    REPEAT_SHIFT = MEETINGS_SHIFT + MEETING_BITS + BOARD_BITS,
};
_Static_assert(REPEAT_SHIFT < (int)MATCHING_WEIGHT_BITS, "the penalties must fit a weight");

typedef struct {
    int entrant; /* NO_ENTRANT for the bye */
    int score;   /* in half points */
    int lean;
    int handicap;   /* see set_handicaps */
    int half_group; /* how far apart the top and bottom halves of those on this score are */
} Contender;

typedef struct {
    int count;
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

static Weight penalty(const Field *field, int a, int b) {
    const Contender *higher = &field->contenders[a < b ? a : b];
    const Contender *lower = &field->contenders[a < b ? b : a];
    int meetings = field->meetings[a * field->count + b];
    int gap = capped(higher->score - lower->score, SCORE_BITS);
    bool is_bye = lower->entrant == NO_ENTRANT;
    /* Between groups, the last of the one ideally meets the first of the next. */
    int ideal_distance = gap == 0 && !is_bye ? higher->half_group : 1;
    return (Weight)(meetings > 0) << REPEAT_SHIFT | (Weight)meetings << MEETINGS_SHIFT |
           (is_bye ? (Weight)gap << BYE_SHIFT : squared(gap) << SCORES_SHIFT) |
           squared(side_refused(higher, lower)) << SIDES_SHIFT |
           squared(abs(a - b) - ideal_distance);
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

static void list_contenders(Field *field, const Tournament *tournament, const int *leans) {
    Contender *contenders = field->contenders;
    for (int entrant = 0; entrant < tournament->entrant_count; entrant++)
        contenders[entrant] = (Contender){.entrant = entrant, .lean = leans[entrant]};
    for (int i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        for (int place = 0; place < 2 && pairing->entrants[place] != NO_ENTRANT; place++)
            contenders[pairing->entrants[place]].score +=
                pairing_half_points(tournament, pairing, place);
    }
    for (int entrant = 0; entrant < tournament->entrant_count; entrant++)
        if (!tournament->withdrawn[entrant])
            contenders[field->count++] = contenders[entrant];
    qsort(contenders, field->count, sizeof *contenders, by_score_then_seed);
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

static bool count_meetings(Field *field, const Tournament *tournament) {
    /* By entrant less NO_ENTRANT, so that the bye has a place; counted from 1, for 0 is absent. */
    int *positions = calloc(tournament->entrant_count + 1, sizeof *positions);
    if (!positions)
        return false;
    for (int i = 0; i < field->count; i++)
        positions[field->contenders[i].entrant - NO_ENTRANT] = i + 1;
    for (int i = 0; i < tournament->pairing_count; i++) {
        const int *entrants = tournament->pairings[i].entrants;
        int a = positions[entrants[0] - NO_ENTRANT] - 1;
        int b = positions[entrants[1] - NO_ENTRANT] - 1;
        if (a < 0 || b < 0)
            continue;
        uint8_t *meetings = &field->meetings[a * field->count + b];
        *meetings = capped(*meetings + 1, MEETING_BITS);
        field->meetings[b * field->count + a] = *meetings;
    }
    free(positions);
    return true;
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
    if (round > 1)
        return count_meetings(field, tournament) &&
               matching_find(field->count, weigh, field, field->mates);
    mate_halves(field, present);
    return true;
}

/* In the order of each board's better placed entrant; the bye comes last. */
static int list_boards(const Field *field, int round, const int *leans, Pairing *pairings) {
    int count = 0, bye = NO_ENTRANT;
    for (int i = 0; i < field->count; i++) {
        if (field->mates[i] < i)
            continue;
        int higher = field->contenders[i].entrant;
        int lower = field->contenders[field->mates[i]].entrant;
        if (lower == NO_ENTRANT) {
            bye = higher;
        } else {
            pairings[count] = sides_assign(leans, round, count, higher, lower);
            count++;
        }
    }
    if (bye != NO_ENTRANT)
        pairings[count++] = pairing_new(round, bye, NO_ENTRANT);
    return count;
}

int swiss_pair(const Tournament *tournament, int round, Pairing *pairings) {
    size_t most = tournament->entrant_count + 1;
    Field *field = calloc(1, sizeof *field + most * most);
    int *leans = sides_leans(tournament);
    int count = -1;
    if (field && leans) {
        list_contenders(field, tournament, leans);
        if (find_mates(field, tournament, round))
            count = list_boards(field, round, leans, pairings);
    }
    free(leans);
    free(field);
    return count;
}

/* Keeping those who come from one group apart in the first round of the next stage. */
#include "rules/tournament/format.h"

typedef struct {
    const FormatRules *rules;
    GroupPlace *seeds;
    int count;
} Draw;

static bool meets_a_mate(const Draw *draw, int seed) {
    int opponent = draw->rules->first_opponent(draw->count, seed);
    return opponent != NO_ENTRANT && draw->seeds[opponent].group == draw->seeds[seed].group;
}

static void swap(Draw *draw, int a, int b) {
    GroupPlace kept = draw->seeds[a];
    draw->seeds[a] = draw->seeds[b];
    draw->seeds[b] = kept;
}

/* With the first of the same place for whom that leaves neither against a mate. So each swap mends
 * one pairing and spoils none. */
static void swap_away(Draw *draw, int seed) {
    for (int other = 0; other < draw->count; other++) {
        if (draw->seeds[other].place != draw->seeds[seed].place)
            continue;
        swap(draw, seed, other);
        if (!meets_a_mate(draw, seed) && !meets_a_mate(draw, other))
            return;
        swap(draw, seed, other);
    }
}

/* From the bottom, so that the better placed of two mates moves only if the other cannot. */
void tournament_keep_groups_apart(TournamentFormat format, GroupPlace *seeds, int count) {
    Draw draw = {format_rules(format), seeds, count};
    for (int seed = count - 1; draw.rules->first_opponent && seed >= 0; seed--)
        if (meets_a_mate(&draw, seed))
            swap_away(&draw, seed);
}

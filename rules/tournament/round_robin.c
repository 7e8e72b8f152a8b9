/* The Berger tables. All but the highest number sit on a circle; one of them, the pivot, meets the
 * highest number, and the rest meet their mirror image about the pivot. */
#include "rules/tournament/format.h"
#include "rules/tournament/pairing.h"
#include "rules/tournament/tie_breaks.h"

static int count_rounds(int entrant_count) {
    return entrant_count % 2 ? entrant_count : entrant_count - 1;
}

static int pair(const Tournament *tournament, int round, Pairing *pairings) {
    int circle = count_rounds(tournament->entrant_count), boards = (circle + 1) / 2;
    int pivot = (round - 1) * boards % circle, highest = circle, count = 0;
    if (highest < tournament->entrant_count)
        pairings[count++] =
            round % 2 ? pairing_new(round, pivot, highest) : pairing_new(round, highest, pivot);
    for (int step = 1; step < boards; step++)
        pairings[count++] =
            pairing_new(round, (pivot + step) % circle, (pivot + circle - step) % circle);
    if (count < boards)
        pairings[count++] = pairing_new(round, pivot, NO_ENTRANT);
    return count;
}

static void rank(const Tournament *tournament, Standings *standings) {
    for (Standing *row = standings->rows; row < standings->rows + tournament->entrant_count;
         row++) {
        tie_breaks_add_plain(standings, row);
        row->merit[0] = row->points;
        row->merit[1] = row->sonneborn_berger;
    }
}

const FormatRules ROUND_ROBIN_RULES = {
    .name = "round_robin",
    .max_entrants = 128,
    .round_count = count_rounds,
    .pair = pair,
    .rank = rank,
};

/* The Berger tables. All but the highest number sit on a circle; one of them, the pivot, meets the
 * highest number, and the rest meet their mirror image about the pivot. */
#include "rules/tournament/formats.h"
#include "rules/tournament/pairing.h"

int round_robin_round_count(int entrant_count) {
    return entrant_count % 2 ? entrant_count : entrant_count - 1;
}

int round_robin_pair(const Tournament *tournament, int round, Pairing *pairings) {
    int circle = round_robin_round_count(tournament->entrant_count), boards = (circle + 1) / 2;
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

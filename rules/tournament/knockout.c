/* A seeded bracket. A round's pairings, byes included, go from its top to its bottom, so that the
 * winners of each two neighbours meet next. */
#include <stdlib.h>

#include "rules/tournament/formats.h"
#include "rules/tournament/pairing.h"
#include "rules/tournament/sides.h"

int knockout_round_count(int entrant_count) {
    int rounds = 1;
    while (1 << rounds < entrant_count)
        rounds++;
    return rounds;
}

/* A bracket doubles by putting under each seed the one that it should beat: 1 2, then 1 4 2 3. */
static int seed_on_line(int line, int rounds) {
    int seed = 0;
    for (int depth = 1; depth <= rounds; depth++)
        if (line >> (rounds - depth) & 1)
            seed = (1 << depth) - 1 - seed;
    return seed;
}

static int pair_seeds(int entrant_count, const int *leans, Pairing *pairings) {
    int rounds = knockout_round_count(entrant_count), count = 1 << (rounds - 1), boards = 0;
    for (int i = 0; i < count; i++) {
        int higher = seed_on_line(2 * i, rounds), lower = seed_on_line(2 * i + 1, rounds);
        pairings[i] = lower < entrant_count ? sides_assign(leans, 1, boards++, higher, lower)
                                            : pairing_new(1, higher, NO_ENTRANT);
    }
    return count;
}

static int pair_winners(const Tournament *tournament, int round, const int *leans,
                        Pairing *pairings) {
    int count = 0;
    for (int i = 0; i + 1 < tournament->pairing_count; i += 2) {
        const Pairing *neighbours = &tournament->pairings[i];
        if (neighbours->round != round - 1)
            continue;
        int a = pairing_winner(tournament, &neighbours[0]),
            b = pairing_winner(tournament, &neighbours[1]);
        int lesser = a < b ? a : b, greater = a < b ? b : a;
        pairings[count] = lesser == NO_ENTRANT ? pairing_new(round, greater, NO_ENTRANT)
                                               : sides_assign(leans, round, count, lesser, greater);
        if (lesser == NO_ENTRANT && greater != NO_ENTRANT)
            pairings[count].withdrawn[0] = tournament->withdrawn[greater];
        count++;
    }
    return count;
}

int knockout_pair(const Tournament *tournament, int round, Pairing *pairings) {
    int *leans = sides_leans(tournament);
    if (!leans)
        return -1;
    int count = round == 1 ? pair_seeds(tournament->entrant_count, leans, pairings)
                           : pair_winners(tournament, round, leans, pairings);
    free(leans);
    return count;
}

#include "rules/tournament/sides.h"

#include <stdlib.h>

#include "rules/tournament/pairing.h"

static bool was_played(const Tournament *tournament, const Pairing *pairing) {
    return !pairing_is_bye(pairing) && !pairing_forfeited_by(tournament, pairing, 0) &&
           !pairing_forfeited_by(tournament, pairing, 1);
}

int *sides_leans(const Tournament *tournament) {
    int *leans = calloc(tournament->entrant_count, sizeof *leans);
    /* Backwards, so that an entrant's latest pairing is the one that finds 0: with its extra 1, no
     * later sum is a multiple of 3. */
    for (int i = tournament->pairing_count - 1; leans && i >= 0; i--) {
        const Pairing *pairing = &tournament->pairings[i];
        if (!was_played(tournament, pairing))
            continue;
        int *x = &leans[pairing->entrants[0]], *o = &leans[pairing->entrants[1]];
        *x += *x ? 3 : 4;
        *o -= *o ? 3 : 4;
    }
    return leans;
}

static bool higher_starts(int higher_lean, int lower_lean, int board) {
    if (higher_lean != lower_lean)
        return higher_lean < lower_lean;
    return higher_lean ? higher_lean < 0 : board % 2 == 0;
}

Pairing sides_assign(const int *leans, int round, int board, int higher, int lower) {
    if (higher_starts(leans[higher], leans[lower], board))
        return pairing_new(round, higher, lower);
    return pairing_new(round, lower, higher);
}

typedef struct {
    int balance, run; /* both above 0 for x */
} SideHistory;

static void add_side(SideHistory *history, int sign) {
    history->balance += sign;
    history->run = history->run * sign > 0 ? history->run + sign : sign;
}

unsigned char *sides_bans(const Tournament *tournament) {
    unsigned char *bans = calloc(tournament->entrant_count, sizeof *bans);
    /* An even number of games is fair in itself. */
    if (!bans || tournament->edition < EDITION_STRICT || tournament->games_per_pairing % 2 == 0)
        return bans;
    SideHistory *histories = calloc(tournament->entrant_count, sizeof *histories);
    if (!histories) {
        free(bans);
        return NULL;
    }
    for (int i = 0; i < tournament->pairing_count; i++)
        for (int place = 0; place < 2 && was_played(tournament, &tournament->pairings[i]); place++)
            add_side(&histories[tournament->pairings[i].entrants[place]], place ? -1 : 1);
    for (int i = 0; i < tournament->entrant_count; i++)
        bans[i] = (histories[i].balance >= 2 || histories[i].run >= 2) |
                  (histories[i].balance <= -2 || histories[i].run <= -2) << 1;
    free(histories);
    return bans;
}

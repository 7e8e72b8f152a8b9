#include "rules/tournament/sides.h"

#include <stdlib.h>

#include "rules/game.h"
#include "rules/tournament/pairing.h"

static bool was_played(const Tournament *tournament, const Pairing *pairing) {
    return !pairing_is_bye(pairing) && !pairing_forfeited_by(tournament, pairing, 0) &&
           !pairing_forfeited_by(tournament, pairing, 1);
}

static void add_start(SideHistory *history, int sign) {
    history->balance += sign;
    history->run = history->run * sign > 0 ? history->run + sign : sign;
    history->lean = 3 * history->balance + sign;
    history->bans = (history->balance >= 2 || history->run >= 2) << SIDE_X |
                    (history->balance <= -2 || history->run <= -2) << SIDE_O;
}

SideHistory *sides_histories(const Tournament *tournament) {
    SideHistory *histories = calloc(tournament->entrant_count, sizeof *histories);
    for (int i = 0; histories && i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        if (!was_played(tournament, pairing))
            continue;
        add_start(&histories[pairing->entrants[0]], 1);
        add_start(&histories[pairing->entrants[1]], -1);
    }
    return histories;
}

static bool higher_starts(int higher_lean, int lower_lean, int board) {
    if (higher_lean != lower_lean)
        return higher_lean < lower_lean;
    return higher_lean ? higher_lean < 0 : board % 2 == 0;
}

Pairing sides_assign(const SideHistory *sides, int round, int board, int higher, int lower) {
    if (higher_starts(sides[higher].lean, sides[lower].lean, board))
        return pairing_new(round, higher, lower);
    return pairing_new(round, lower, higher);
}

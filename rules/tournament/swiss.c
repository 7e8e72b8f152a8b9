/* A Swiss, and how it ranks. Unplayed rounds follow article 16 of FIDE's tie-break regulations of
 * March 2026: each counts as a game against a dummy who has the entrant's own points, up to a cap.
 */
#include <math.h>

#include "rules/tournament/format.h"
#include "rules/tournament/swiss_pairing.h"
#include "rules/tournament/tie_breaks.h"

/* Missed rounds count as drawn if the entrant never turned up again, so that leaving does not harm
 * those who met them. A half-point bye is unplayed by choice too, and so is no turning up. */
static double adjusted_score(const Tournament *tournament, const Standing *row, int round_count) {
    double score = row->points;
    for (int i = round_count - 1; i >= 0; i--) {
        if (row->rounds[i].kind == SHARE_ABSENT)
            score += tournament->games_per_pairing / 2.0;
        else if (row->rounds[i].kind != SHARE_FORFEIT_LOSS &&
                 row->rounds[i].kind != SHARE_CANCELLED && row->rounds[i].kind != SHARE_HALF_BYE)
            break;
    }
    return score;
}

static double opponent_score(const Tournament *tournament, const Standings *standings,
                             const Standing *row, const RoundShare *share) {
    if (share->kind == SHARE_CANCELLED)
        return 0;
    int rounds = tournament->has_ended && tournament->edition >= EDITION_STRICT
                     ? standings->rounds_held
                     : tournament->rounds;
    if (share->opponent == NO_ENTRANT)
        return fmin(row->points, rounds * tournament->games_per_pairing / 2.0);
    double adjusted =
        adjusted_score(tournament, &standings->rows[share->opponent], standings->round_count);
    return share->kind == SHARE_PLAYED ? adjusted : fmin(row->points, adjusted);
}

static void rank(const Tournament *tournament, Standings *standings) {
    for (Standing *row = standings->rows; row < standings->rows + standings->count; row++) {
        for (RoundShare *share = row->rounds; share < row->rounds + standings->round_count;
             share++) {
            share->buchholz = opponent_score(tournament, standings, row, share);
            row->buchholz += share->buchholz;
            tie_breaks_add_round(row, share, share->buchholz);
        }
        row->merit[0] = row->points;
        row->merit[1] = row->buchholz;
        row->merit[2] = row->sonneborn_berger;
    }
}

const FormatRules SWISS_RULES = {
    .name = "swiss",
    .max_entrants = 1024,
    .pair = swiss_pair,
    .bye_wins_every_game = true,
    .rank = rank,
};

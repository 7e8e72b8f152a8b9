/* Tie-breaks that are made of the scores of an entrant's opponents. */
#ifndef MORPION_RULES_TOURNAMENT_TIE_BREAKS_H
#define MORPION_RULES_TOURNAMENT_TIE_BREAKS_H

#include "rules/standings.h"

/* Sonneborn-Berger weighs the points of each round by the score of that round's opponent. */
static inline void tie_breaks_add_round(Standing *row, RoundShare *share, double opponent_score) {
    share->opponent_score = opponent_score;
    share->sonneborn_berger = share->points * opponent_score;
    row->sonneborn_berger += share->sonneborn_berger;
}

/* For every round of the row, with each opponent's points as they stand. A bye adds nothing. */
static inline void tie_breaks_add_plain(const Standings *standings, Standing *row) {
    for (RoundShare *share = row->rounds; share < row->rounds + standings->round_count; share++)
        if (share->opponent != NO_ENTRANT && share->kind != SHARE_CANCELLED)
            tie_breaks_add_round(row, share, standings->rows[share->opponent].points);
}

#endif

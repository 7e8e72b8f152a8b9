#include "rules/engine/tempest/evaluation.h"

#include <math.h>

enum { PAIR = 11, LINE = 12, CENTRE = 15 };

static unsigned find_completions(unsigned pawns) {
    unsigned squares = 0;
    for (unsigned others = GRID_FULL ^ pawns; others && !grid_has_line(pawns);) {
        int square = grid_pop(&others);
        if (grid_has_line(pawns | grid_bit(square)))
            squares |= grid_bit(square);
    }
    return squares;
}

void tempest_prepare_evaluation(TempestEvaluation *evaluation) {
    for (unsigned pawns = 0; pawns <= GRID_FULL; pawns++) {
        unsigned completions = find_completions(pawns);
        evaluation->completions[pawns] = (uint16_t)completions;
        evaluation->shapes[pawns] =
            (int16_t)(PAIR * grid_count(completions) + LINE * grid_has_line(pawns) +
                      CENTRE * grid_has(pawns, TEMPEST_B2));
    }
    /* A lead is safer the fewer points are left to play for. */
    for (int needed = 1; needed <= 2 * TEMPEST_MAX_POINTS; needed++)
        evaluation->stakes[needed] =
            (int16_t)(TEMPEST_POINT * sqrt(2.0 * TEMPEST_PRINTED_POINTS / needed));
}

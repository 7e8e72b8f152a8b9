/* Tempest's plain estimate, for the levels below the top: the race to the winning score, and who
 * is about to score. */
#ifndef MORPION_RULES_ENGINE_TEMPEST_EVALUATION_H
#define MORPION_RULES_ENGINE_TEMPEST_EVALUATION_H

#include "rules/games/tempest.h"

/* Estimates are in hundredths of a point at the start of a printed game. */
enum {
    TEMPEST_POINT = 100,
    TEMPEST_CHANCE = 45, /* the mover can step into a line, effects aside */
    TEMPEST_THREAT = 15, /* so could the other side */
    TEMPEST_FATED = 30,  /* the mover has only one pawn to choose from */
};

typedef struct {
    uint16_t completions[GRID_FULL + 1]; /* for some pawns, the squares that would make a line */
    int16_t shapes[GRID_FULL + 1];       /* what pawns are worth for where they stand */
    int16_t stakes[2 * TEMPEST_MAX_POINTS + 1]; /* a point's worth, by what both sides still need */
} TempestEvaluation;

void tempest_prepare_evaluation(TempestEvaluation *evaluation);

/* For the side to move, in a game that is not over. */
static inline int tempest_evaluate(const TempestEvaluation *evaluation,
                                   const TempestPosition *position) {
    Side us = tempest_turn(position), them = side_other(us);
    unsigned ours = position->pawns[us], theirs = position->pawns[them];
    unsigned free_squares = tempest_free_squares(position);
    unsigned staying = ours & ~grid_bit(position->must_move);
    bool can_score = evaluation->completions[staying] & free_squares;
    bool is_threatened = evaluation->completions[theirs] & free_squares;
    int lead = TEMPEST_POINT * (position->score[us] - position->score[them]) +
               evaluation->shapes[ours] - evaluation->shapes[theirs] + TEMPEST_CHANCE * can_score -
               TEMPEST_THREAT * is_threatened - TEMPEST_FATED * (staying != ours);
    int needed = tempest_points_needed(position, us) + tempest_points_needed(position, them);
    return lead * evaluation->stakes[needed] / TEMPEST_POINT;
}

#endif

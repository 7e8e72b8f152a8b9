/* An estimate of a Tempest position: the race to nine, and who is about to score. */
#ifndef MORPION_RULES_ENGINE_TEMPEST_EVALUATION_H
#define MORPION_RULES_ENGINE_TEMPEST_EVALUATION_H

#include "rules/games/tempest.h"

/* Estimates are in hundredths of a point at the start of a game. */
enum {
    TEMPEST_POINT = 100,
    TEMPEST_CHANCE = 45, /* the mover can step into a line, effects aside */
    TEMPEST_THREAT = 15, /* so could the other side */
    TEMPEST_FATED = 30,  /* the mover has only one pawn to choose from */
};

typedef struct {
    uint16_t completions[GRID_FULL + 1]; /* for some pawns, the squares that would make a line */
    int16_t shapes[GRID_FULL + 1];       /* what pawns are worth for where they stand */
    int16_t stakes[2 * TEMPEST_WINNING_SCORE]; /* a point's worth, by the sum of the scores */
    bool is_ready;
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
    return lead * evaluation->stakes[position->score[us] + position->score[them]] / TEMPEST_POINT;
}

#endif

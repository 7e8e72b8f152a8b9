/* From searches of a match's positions to verdicts on its moves that agree with each other.
 *
 * Each position is searched alone and briefly, so one search may prove what the next only guesses.
 * But a move wins exactly if the position after it is lost, and loses exactly if that is won. These
 * functions carry each proof as far as that takes it, in both directions. */
#ifndef MORPION_SERVER_FEATURES_COMPUTER_VERDICTS_H
#define MORPION_SERVER_FEATURES_COMPUTER_VERDICTS_H

#include "rules/engine/engine.h"

enum { VERDICT_SCALE = 10000 };

/* Its values are 0 or VERDICT_SCALE only if they are proven. */
typedef struct {
    int value, best_value; /* the mover's expected score, out of VERDICT_SCALE */
    char best_move[GAME_MOVE_TEXT_SIZE];
} Verdict;

typedef struct {
    Verdict *items; /* by ply; the caller frees it */
    int count;
} Review;

typedef struct {
    EngineAnalysis analysis;
    GameMove played;
} SearchedMove;

/* Out of VERDICT_SCALE. Rounding never makes a guess look like a proof. */
int verdict_scale(double value);

/* What the search gave the move that was played. */
double verdict_value_played(const SearchedMove *move);

/* Judges a match's moves, with all proofs carried backwards. */
Review verdicts_judge(const Game *game, const SearchedMove *moves, int count);

/* Carries all proofs both ways, for a review that is about to be shown. `moves` are the match's.
 * False if a proof refutes a best move, as then only a search can say which is next best. That
 * never happens to a review from verdicts_judge. */
bool verdicts_carry_proofs(Review *review, const char *moves);

#endif

/* A variant's figures, loops and examples, added up from its games between equals. */
#ifndef MORPION_SERVER_LAB_SUMMARY_H
#define MORPION_SERVER_LAB_SUMMARY_H

#include "server/lab/study.h"

/* It starts with only the first two set. */
typedef struct {
    const Study *study;
    Variant *variant;
    Sums figures[FIGURE_COUNT], pieces[LAB_MAX_PIECES][PIECE_FIGURE_COUNT];
} Summary;

/* Games come in order, so that of equally good examples the first is kept. */
void summary_add(Summary *summary, const Bout *bout, const Playout *playout);
void summary_finish(const Summary *summary, int distinct_games);

#endif

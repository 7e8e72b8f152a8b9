/* How a running tournament goes from round to round by itself. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_ROUNDS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_ROUNDS_H

#include "server/features/tournaments/formats/format.h"

extern const Pace ROUND_BY_ROUND;

/* Pairs the round after the tournament's last, and saves the tournament. One with a long past is
 * paired by a background job, and so a little later. */
void rounds_begin_next(Txn *txn, TournamentRecord *tournament);

/* Begins some of the rounds that are due, and returns when the next is. */
int64_t rounds_run_due(Txn *txn);
/* The step of WORK_PAIRING. */
bool rounds_pair_again(Txn *txn, Work *work);

#endif

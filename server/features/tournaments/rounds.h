/* How a running tournament goes from round to round by itself. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_ROUNDS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_ROUNDS_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* Pairs the round after the tournament's last, and saves the tournament. One with a long past is
 * paired by a background job, and so a little later. */
void rounds_begin_next(Txn *txn, TournamentRecord *tournament);
/* With its timers. */
void rounds_save(Txn *txn, TournamentRecord *tournament);
/* A round that is being paired already is not held back. One that was begins at once. */
void rounds_set_paused(Txn *txn, TournamentRecord *tournament, bool paused);
bool rounds_are_being_paired(Store *store, const TournamentRecord *tournament);
/* After a pairing has ended, or a ladder has closed. */
void rounds_end_if_over(Txn *txn, TournamentRecord *tournament);

/* Begins some of the rounds that are due, and returns when the next is. */
int64_t rounds_run_due(Txn *txn);
/* The step of WORK_PAIRING. */
bool rounds_pair_again(Txn *txn, Work *work);

#endif

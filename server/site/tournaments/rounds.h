/* How a running tournament goes on by itself: from result to next game, and from round to round. */
#ifndef MORPION_SERVER_SITE_TOURNAMENTS_ROUNDS_H
#define MORPION_SERVER_SITE_TOURNAMENTS_ROUNDS_H

#include "db/tournament_records.h"
#include "server/site/commit/txn.h"

/* A tournament's match has just been saved as finished. */
void rounds_count_result(Txn *txn, const MatchRecord *record);
/* Adds that match to its pairing's totals. */
void rounds_add_to_pairing(Pairing *pairing, const Match *match);

/* Makes the round after the tournament's last, and saves the tournament. A large Swiss is paired on
 * another thread, and its round is made a little later. */
void rounds_begin_next(Txn *txn, TournamentRecord *tournament);
/* Does so for some of the tournaments whose next round is due; the rest stay due. */
void rounds_run_due(Txn *txn);

#endif

/* Saving and ending a tournament. All the rest of the feature's logic rests on these. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STATUS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STATUS_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* In place of a player, for the admin, who may do whatever an organiser may. */
enum { TOURNAMENT_ADMIN = -1 };

/* False sets the problem. */
bool tournament_require_not_over(const TournamentRecord *tournament, Problem *problem);

/* Whether its next round is in the hands of a background job. */
bool tournament_is_being_paired(Store *store, const TournamentRecord *tournament);

/* With its timers. */
void tournament_save(Txn *txn, TournamentRecord *tournament);
void tournament_finish(Txn *txn, TournamentRecord *tournament);
/* Its unfinished games are then aborted, as due work. `by` may be TOURNAMENT_ADMIN. */
void tournament_cancel(Txn *txn, TournamentRecord *tournament, CancelReason reason, PlayerKey by);

#endif

/* What organisers and entrants do. A refusal sets the transaction's problem, and repeating what one
 * has done changes nothing. The record passed in may be out of date afterwards. The games that a
 * start, a withdrawal or a cancellation makes or ends follow as due work: see games.h. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_TOURNAMENTS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_TOURNAMENTS_H

#include "server/features/tournaments/status.h"

/* Completes a record that has its name and settings. */
bool tournament_create(Txn *txn, TournamentRecord *tournament, PlayerKey organiser);

void tournament_save_settings(Txn *txn, TournamentRecord *tournament);
/* The step of WORK_GUESTS, which follows store_replace_guests. It tells of new invitations. */
bool tournament_store_guests(Txn *txn, Work *work);

void tournament_start(Txn *txn, TournamentRecord *tournament);
/* For one whose time has come. */
void tournament_start_or_cancel(Txn *txn, TournamentRecord *tournament);
/* Resuming also ends the wait of a round that is overdue. */
void tournament_pause(Txn *txn, TournamentRecord *tournament, bool paused);
/* After a new `games_at_once` has been saved. No game is stopped for a lower one. */
void tournament_follow_new_limit(Txn *txn, const TournamentRecord *tournament);
/* Starts or closes some whose time has come, and returns when the next does. */
int64_t tournament_run_dates(Txn *txn);

/* Whether they are removed, suspended, or have no way left to sign in. */
bool tournament_player_has_gone(Store *store, PlayerKey player);
/* The step of WORK_LEAVING_TOURNAMENTS, for such a player.
 *
 * A removed one is withdrawn from each. One that they organise is cancelled if it has not started,
 * is hosted, has only computers left in it, or most of its games are unplayed. The admin can let
 * the others back in, so they lose only what they would have to start, and a suspended one any game
 * that waits. Whatever is paused is resumed. */
bool tournaments_leave(Txn *txn, Work *work);

/* Nothing may be left waiting for organisers of whom none can act: it is cancelled, or resumed. */
void tournament_check_organisers(Txn *txn, TournamentRecord *tournament);
/* After its list of co-organisers has changed. */
void tournament_follow_new_organisers(Txn *txn, int64_t key);

#endif

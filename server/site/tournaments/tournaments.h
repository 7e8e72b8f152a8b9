/* What organisers and entrants do. A refusal sets the transaction's problem, and repeating what one
 * has done changes nothing. The record passed in may be out of date afterwards. The games that a
 * start, a withdrawal or a cancellation makes or ends follow as due work: see games.h. */
#ifndef MORPION_SERVER_SITE_TOURNAMENTS_TOURNAMENTS_H
#define MORPION_SERVER_SITE_TOURNAMENTS_TOURNAMENTS_H

#include "db/tournament_records.h"
#include "server/site/commit/txn.h"

/* In place of a player, for the admin, who may do whatever an organiser may. */
enum { TOURNAMENT_ADMIN = -1 };

/* Each is false if it has set the problem. */
bool tournament_find(Store *store, const char *id, TournamentRecord *tournament, Problem *problem);
bool tournament_require_not_over(Txn *txn, const TournamentRecord *tournament);
bool tournament_require_organiser(Txn *txn, const TournamentRecord *tournament, PlayerKey player);

/* Completes a record that has its name and settings. */
bool tournament_create(Txn *txn, TournamentRecord *tournament, PlayerKey organiser);

/* Replaces the list of those who alone may join, in which nobody may be twice. */
void tournament_invite(Txn *txn, const TournamentRecord *tournament, const PlayerKey *guests,
                       int count);
/* The WorkStep of WORK_GUESTS. */
bool tournament_store_guests(Txn *txn, Work *work);

/* Whether the caller may act for `entrant` is for the caller to check. */
void tournament_enter(Txn *txn, const TournamentRecord *tournament, const Person *entrant);
void tournament_withdraw(Txn *txn, const TournamentRecord *tournament, const Person *entrant);

void tournament_start(Txn *txn, TournamentRecord *tournament);
void tournament_cancel(Txn *txn, TournamentRecord *tournament, PlayerKey by);

/* As the functions of play.h. */
Snapshot *tournament_adjudicate(Txn *txn, Snapshot *match, PlayerKey organiser, Side winner);

/* For a player who is going for good: withdraws them. One that they organise is cancelled if it has
 * not started, or only computers are left in it. */
void tournament_leave(Txn *txn, TournamentRecord *tournament, const Person *person);

#endif

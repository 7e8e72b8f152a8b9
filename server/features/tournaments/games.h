/* A tournament's games. A pairing stores what it waits for, and due work meets those needs one game
 * at a time: so a round of any size, or any number of forfeits, is made in slices. A game that may
 * not begin yet joins the queue (queue.h), and the same work begins it once it may. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_GAMES_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_GAMES_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* Those of its matches. */
MatchSettings games_settings(const TournamentRecord *tournament);

/* The step of WORK_GAMES. */
bool games_make(Txn *txn, Work *work);
/* Whether a pairing still has that need, or a more urgent one. */
bool games_are_owed(Store *store, int64_t tournament, PairingNeed least_urgent);
/* Whether its waiting games are too late to begin. */
bool games_have_closed(const Txn *txn, const TournamentRecord *tournament);
/* As hosted_begin_game, which has found that it may. */
Snapshot *games_begin_hosted(Txn *txn, const TournamentRecord *tournament,
                             const NeedyPairing *needy, const char *const sha256[2]);

/* For any match that is about to end. A format may have a no-show aborted. */
void games_decide_ending(Txn *txn, MatchRecord *record);
/* For any match that has ended. */
void games_count_result(Txn *txn, const MatchRecord *record);

/* Adds a finished match to its pairing's totals, as corrected; or with `times` -1 takes it out.
 * `number` counts the pairing's games from 0, here and below. */
void games_count_in_pairing(Pairing *pairing, const MatchRecord *record, int number, int times);
PastResult games_past_result(const MatchRecord *record, const Pairing *pairing, int number);
/* Saves an open pairing that `game` has changed. It closes, or needs its next game. */
void games_settle_pairing(Txn *txn, TournamentRecord *tournament, Pairing *pairing,
                          const MatchRecord *game);

#endif

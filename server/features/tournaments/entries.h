/* Entering and leaving a tournament. As the functions of tournaments.h. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_ENTRIES_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_ENTRIES_H

#include "server/features/tournaments/store/nominees.h"
#include "server/site/commit/txn.h"

/* Whether it is at a stage that takes anybody; and has room for so many more. False sets the
 * problem. */
bool entries_require_open(const TournamentRecord *tournament, int64_t now_at, Problem *problem);
bool entries_require_room(Store *store, const TournamentRecord *tournament, int more,
                          Problem *problem);

/* Entered, and neither withdrawn nor disqualified. */
bool entries_is_in(Store *store, const TournamentRecord *tournament, PlayerKey player);
/* Whether somebody who is not in it may join by themselves. The player is 0 for one who has yet to
 * register. False sets the problem. */
bool entries_require_welcome(Store *store, const TournamentRecord *tournament, PlayerKey player,
                             int64_t now_at, Problem *problem);

/* Whether the organiser, or TOURNAMENT_ADMIN, may enter that player unasked. Nobody may who is
 * suspended, is kept apart from the organiser by a block, or has chosen to leave this tournament.
 */
bool entries_may_enter(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                       const PlayerRecord *player);
/* The same from what is at hand. For `is_held`, see store/rosters.h. */
bool entries_may_enter_nominee(const Nominee *nominee, PlayerKey actor, bool is_held);

/* For whoever stores entrants without tournament_enter. */
void entries_have_come(Txn *txn, const TournamentRecord *tournament);

/* Whether the caller may act for `entrant` is for the caller to check. The organiser needs no
 * invitation for them, and lifts a disqualification. */
void tournament_enter(Txn *txn, const TournamentRecord *tournament, const Person *entrant,
                      bool by_organiser);
void tournament_withdraw(Txn *txn, const TournamentRecord *tournament, const Person *entrant,
                         Withdrawal how);
/* Both even after its end. The second lifts the first, and enters nobody. */
void tournament_disqualify(Txn *txn, const TournamentRecord *tournament, const Person *entrant);
void tournament_reinstate(Txn *txn, const TournamentRecord *tournament, const Person *entrant);

#endif

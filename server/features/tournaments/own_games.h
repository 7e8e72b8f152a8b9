/* An organiser may play in their own event, but may not use their powers on a rated game of their
 * own in which both have moved. They could escape its loss by adjudicating it or by cancelling the
 * event, and even win it by putting their opponent out. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_OWN_GAMES_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_OWN_GAMES_H

#include "server/site/commit/txn.h"

enum { ANY_OPPONENT = 0 };

/* Each is false if it has set the problem. `ruler` is 0 for the admin, who plays no game. */

bool own_games_allow_ending(Txn *txn, const MatchRecord *game, PlayerKey ruler);
/* For a ruling that would end the tournament's games of `opponent`, or of everybody. */
bool own_games_allow_ruling(Txn *txn, int64_t tournament, PlayerKey ruler, PlayerKey opponent);

#endif

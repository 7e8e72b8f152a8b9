/* The moves with which a tournament's games begin. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_OPENINGS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_OPENINGS_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* Gives a game that is not yet saved its opening, if the tournament has any. `number` counts the
 * pairing's games from 0. Every second one has the layout and the opening of `last`. */
void openings_begin_game(Txn *txn, const TournamentRecord *tournament, MatchRecord *game,
                         int number, const MatchRecord *last);

#endif

/* Games that wait: for a place under `games_at_once`, or in a hosted event for a host.
 *
 * A game that waits is not a match yet, so no clock runs for it. It is only a pairing whose need is
 * NEED_PLACE. Nothing looks at it until something happens that may let it begin: a game ends, the
 * limit changes, a pause is over, or a host asks. So a long queue costs no more than a short one.
 *
 * The earliest round goes first, then the pairing that has had the fewest games, and then the
 * lowest board. So a round's first games all begin before any second one, a game that is played
 * again goes back to the front, and nobody is passed for ever. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_QUEUE_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_QUEUE_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* How many of its waiting games may begin now; INT_MAX without a limit. The organiser's allowance
 * is a separate question: see unplayed.h. */
int queue_count_places(Store *store, const TournamentRecord *tournament);
/* Whether a game that has just fallen due must join the queue. */
bool queue_must_wait(Store *store, const TournamentRecord *tournament);

/* After a change that may let its waiting games begin, or that ends them. */
void queue_wake(Txn *txn, const TournamentRecord *tournament);
/* Their waiting game is forfeited now, and not when its turn comes. */
void queue_follow_suspension(Txn *txn, const TournamentRecord *tournament, PlayerKey player);

#endif

/* Whoever is cut off has nothing on offer, no offer stands across a block, and no invitation stands
 * that its invitee's `invitations_from` would refuse.
 *
 * An offer is a seat in a waiting match, taken or reserved, or an offer of a draw. Seeks, open
 * matches, invitations and rematches are all waiting matches. A player may have a thousand, so
 * ending them is due work. Until that has got to a match, whoever comes to take up its offer has it
 * reviewed first, and so finds just what they would have found afterwards. */
#ifndef MORPION_SERVER_SITE_MATCHES_OFFERS_H
#define MORPION_SERVER_SITE_MATCHES_OFFERS_H

#include "server/site/commit/txn.h"

/* Each ends what the gate no longer allows in this match, and returns the match as it then is. */
Snapshot *offers_review_seats(Txn *txn, Snapshot *match);
Snapshot *offers_review_draw(Txn *txn, Snapshot *match);

/* Has all of the player's unfinished matches reviewed, from the first. A removed player leaves
 * those that have begun as well: each is aborted if that is allowed, or else resigned. */
void offers_ask_for_review(Txn *txn, PlayerKey player);
/* The step of that work. Its subject is the player, and its `cursor` the last match that is done.
 */
bool offers_review_all(Txn *txn, Work *work);

#endif

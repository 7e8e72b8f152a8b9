/* How many matches a player may have, make, and be invited to. Tournaments are bound by none of it.
 */
#ifndef MORPION_SERVER_SITE_MATCHES_ALLOWANCES_H
#define MORPION_SERVER_SITE_MATCHES_ALLOWANCES_H

#include "server/site/commit/txn.h"

/* Each is false if it has set the problem. */

bool allowance_to_sit(Txn *txn, PlayerKey player);
/* It spends the creator's, so it comes last before a match that they make is saved. */
bool allowance_to_make(Txn *txn, const MatchRecord *record);

/* After that match is saved: lets older invitations expire for those who now have too many. */
void allowance_trim_invitations(Txn *txn, const MatchRecord *record);

#endif

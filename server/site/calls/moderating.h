/* What every route needs in which a moderator or the admin uses their powers. */
#ifndef MORPION_SERVER_SITE_CALLS_MODERATING_H
#define MORPION_SERVER_SITE_CALLS_MODERATING_H

#include "db/acts.h"
#include "server/site/calls/call.h"

/* A route's `check`, for a body with the group of fields "Reason". */
bool moderating_check_reason(Call *call);

/* Whether the caller may act on this player, or on what they have written or won. Only the admin
 * may act on a moderator, so no moderator is the judge of their own case. False sets the problem.
 */
bool moderating_may_act_on(Call *call, Store *store, PlayerKey player);

/* Puts it in the log, as done now and by the caller. Unless it has a reason, it takes the body's
 * `reason`. A request that changes nothing is to log nothing. */
void moderating_log(Call *call, Txn *txn, Act act);

#endif

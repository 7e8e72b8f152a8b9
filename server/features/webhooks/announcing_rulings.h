/* Telling webhooks of corrections and disqualifications. The message has the whole tournament, with
 * its winners, and an organiser may rule on hundreds of games in a row. So rulings that come close
 * together share one message, a background job writes it, and it replaces any earlier one that is
 * still waiting. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_ANNOUNCING_RULINGS_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_ANNOUNCING_RULINGS_H

#include "server/site/commit/txn.h"

void announce_rulings_later(Txn *txn, const Event *event);
/* The step of WORK_RULINGS. */
bool announce_rulings(Txn *txn, Work *work);

#endif

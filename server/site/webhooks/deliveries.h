/* Getting a webhook's messages to it: one at a time, in order, and at least once. */
#ifndef MORPION_SERVER_SITE_WEBHOOKS_DELIVERIES_H
#define MORPION_SERVER_SITE_WEBHOOKS_DELIVERIES_H

#include "db/webhooks.h"
#include "db/work.h"
#include "server/site/commit/txn.h"

/* The WorkStep of WORK_WEBHOOK. */
bool deliveries_step(Txn *txn, Work *work);

/* What waits for it is cleared away in slices. */
void deliveries_remove_webhook(Txn *txn, Webhook *webhook);
/* The hook `player_cut_off`. */
void deliveries_remove_webhooks_of(Txn *txn, PlayerKey player);

#endif

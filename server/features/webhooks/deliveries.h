/* Getting a webhook's messages to it: one at a time, in order, and at least once. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_DELIVERIES_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_DELIVERIES_H

#include "db/work.h"
#include "server/features/webhooks/store.h"
#include "server/site/commit/txn.h"

/* The step of WORK_WEBHOOK. */
bool deliveries_step(Txn *txn, Work *work);

/* Has what is no longer to be sent cleared away, in slices. */
void deliveries_look_again(Txn *txn, const Webhook *webhook);
void deliveries_remove_webhook(Txn *txn, Webhook *webhook);

#endif

/* What follows an attempt.
 *
 * A receiver that is down or busy is tried again with the same message, after pauses that double,
 * and all the others wait behind it. After days of that, its webhook is switched off.
 *
 * Some statuses may instead mean that it is up, and will never take this one message. They cannot
 * be trusted to: a receiver with a bug, or the wrong secret, answers so to everything. So such a
 * message keeps its place for a minute. It is then set aside, to let the others by, and is put back
 * in line ever more rarely until it is dropped.
 *
 * All of these times are on the play clock, so none passes in an outage. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_RETRIES_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_RETRIES_H

#include "server/features/webhooks/sending.h"
#include "server/site/commit/txn.h"

/* Stores what becomes of the delivery, which is NULL if it has gone meanwhile, and changes the
 * webhook, which the caller saves. Returns the pause before that webhook's next attempt. */
int64_t retries_follow(Txn *txn, const Letter *letter, Webhook *webhook, Delivery *delivery);

/* The step of WORK_SET_ASIDE. */
bool retries_put_back(Txn *txn, Work *work);

/* After a restore. A receiver that was failing when the backup was made may long since be well. */
void retries_begin_afresh(Txn *txn, const Event *event);

#endif

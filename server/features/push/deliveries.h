/* Getting a subscription's notices to it, one at a time and in the order in which they fall due. */
#ifndef MORPION_SERVER_FEATURES_PUSH_DELIVERIES_H
#define MORPION_SERVER_FEATURES_PUSH_DELIVERIES_H

#include "server/site/commit/txn.h"

/* The step of WORK_PUSH. */
bool push_deliver(Txn *txn, Work *work);

#endif

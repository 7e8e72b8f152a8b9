/* The due work that follows a removal. */
#ifndef MORPION_SERVER_FEATURES_ERASURE_REMOVAL_H
#define MORPION_SERVER_FEATURES_ERASURE_REMOVAL_H

#include "server/site/commit/txn.h"

void removal_begin(Txn *txn, const Event *event);
bool removal_step(Txn *txn, Work *work);
bool removal_is_under_way(Store *store, PlayerKey player);

#endif

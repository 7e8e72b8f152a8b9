/* A player goes for good. Their account goes at once; their tournaments and then their matches are
 * left in slices, since there may be any number of them. */
#ifndef MORPION_SERVER_SITE_LEAVING_H
#define MORPION_SERVER_SITE_LEAVING_H

#include "server/site/commit/txn.h"

void leaving_begin(Txn *txn, PlayerRecord *player);
bool leaving_is_under_way(Store *store, PlayerKey player);

/* Its two kinds of WorkStep. */
bool leaving_tournaments(Txn *txn, Work *work);
bool leaving_matches(Txn *txn, Work *work);

#endif

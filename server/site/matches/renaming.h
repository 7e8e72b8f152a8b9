/* A past match shows its players' present names. So after a rename or a removal, those who keep a
 * copy of it must get it again: apps through their news, and exports through its `change`.
 *
 * A player may have any number of matches, so this is due work. Another rename begins it again, and
 * so one account never has more than these two pieces of work. */
#ifndef MORPION_SERVER_SITE_MATCHES_RENAMING_H
#define MORPION_SERVER_SITE_MATCHES_RENAMING_H

#include "server/site/commit/txn.h"

/* Of a player. `cursor` is the place of the last Mention that is done. */
enum { WORK_RENAMING_OWN = 13, WORK_RENAMING_ORGANISED = 14 };

void renaming_begin(Txn *txn, const Event *event);
bool renaming_is_under_way(Store *store, PlayerKey player);

bool renaming_do_own(Txn *txn, Work *work);
bool renaming_do_organised(Txn *txn, Work *work);

#endif

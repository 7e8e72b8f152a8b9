/* A removed player leaves their matches. That goes in slices, since there may be any number. */
#ifndef MORPION_SERVER_SITE_MATCHES_LEAVING_H
#define MORPION_SERVER_SITE_MATCHES_LEAVING_H

#include "server/site/commit/txn.h"

/* Its subject is the player, and its `cursor` the last match that is done. */
enum { WORK_LEAVING_MATCHES = 4 };

bool leaving_matches(Txn *txn, Work *work);

#endif

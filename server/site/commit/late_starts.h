/* A turn is stored with its transaction's time, but begins when that is committed. If that took
 * long, the published version has the later time, and the next transaction begins by storing it.
 * Until then no flag of that match can fall, and a crash would take the clock back as well. */
#ifndef MORPION_SERVER_SITE_COMMIT_LATE_STARTS_H
#define MORPION_SERVER_SITE_COMMIT_LATE_STARTS_H

#include "server/site/commit/txn.h"

/* Stores the starts that txn_finish has listed. */
void late_starts_store(Txn *txn);

#endif

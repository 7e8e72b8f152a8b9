/* What a removal takes out of reports: the words that the player wrote, and their names wherever
 * they were copied. The reports themselves stay, since moderators may still have to act on them. */
#ifndef MORPION_SERVER_FEATURES_REPORTS_ERASING_H
#define MORPION_SERVER_FEATURES_REPORTS_ERASING_H

#include "db/work.h"
#include "server/site/commit/txn.h"

/* Of a player. `cursor` is the last report that is done. */
enum { WORK_ERASING_IN_REPORTS = 34 };

bool reports_erase_some(Txn *txn, Work *work);

#endif

/* Entering those whom qualifying.h has chosen. A thousand at once would keep moves waiting, so they
 * are stored as a list, and due work enters them a part at a time. Meanwhile their places are kept
 * for them, and the tournament does not start. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_QUALIFYING_ENTRY_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_QUALIFYING_ENTRY_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* The step of WORK_QUALIFIERS. */
bool qualifying_enter_some(Txn *txn, Work *work);
/* For a start that cannot wait, since its time has come. */
void qualifying_enter_all(Txn *txn, const TournamentRecord *tournament);

#endif

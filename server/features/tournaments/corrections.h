/* Giving a finished game another result. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_CORRECTIONS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_CORRECTIONS_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* Takes over `after`, which is `before` with its new correction. */
void corrections_apply(Txn *txn, TournamentRecord *tournament, const Snapshot *before,
                       Snapshot *after);

#endif

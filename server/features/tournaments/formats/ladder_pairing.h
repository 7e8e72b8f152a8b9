/* The work that pairs a running ladder. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_FORMATS_LADDER_PAIRING_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_FORMATS_LADDER_PAIRING_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* The step of WORK_LADDER. */
bool ladder_look(Txn *txn, Work *work);
/* Brings the next look forward, if the ladder is running. */
void ladder_wake(Txn *txn, const TournamentRecord *tournament);
/* The pace's `follow_host`. */
void ladder_follow_host(Txn *txn, const TournamentRecord *tournament, bool host_is_idle);

/* Its timer clears `date_due`, so that it stays closed even if the date is then set back. */
static inline bool ladder_has_closed(const Txn *txn, const TournamentRecord *tournament) {
    return txn->sure_at >= tournament->ends_at || (tournament->started_at && !tournament->date_due);
}

#endif

/* A running ladder. Its work looks for entrants who are free and present: soon after a result or an
 * entry, and otherwise every few seconds, since nothing tells it that somebody has come back. Each
 * look that pairs anybody is stored as a round. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_LADDER_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_LADDER_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* The step of WORK_LADDER. */
bool ladder_look(Txn *txn, Work *work);
/* Brings the next look forward. It does nothing for another format. */
void ladder_wake(Txn *txn, const TournamentRecord *tournament);
/* `pairing` has the game already. */
void ladder_count_result(Txn *txn, const TournamentRecord *tournament, const Pairing *pairing,
                         const Match *match);

static inline bool ladder_has_closed(const Txn *txn, const TournamentRecord *tournament) {
    return tournament->format == FORMAT_LADDER &&
           (txn->sure_at >= tournament->ends_at ||
            (tournament->started_at && !tournament->date_due));
}

#endif

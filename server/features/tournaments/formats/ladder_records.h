/* How a ladder's games go into its entrants' records, and how those are counted afresh. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_FORMATS_LADDER_RECORDS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_FORMATS_LADDER_RECORDS_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* `sides` are the result's two entrants. It counts for each unless the other is left out. */
void ladder_count(const TournamentRecord *tournament, const PastResult *result,
                  LadderEntrant *const sides[2]);

/* Has the records counted again, with all who are disqualified by then left out. */
void ladder_ask_for_recount(Txn *txn, const TournamentRecord *tournament);
/* The step of WORK_RECOUNT. */
bool ladder_recount(Txn *txn, Work *work);

#endif

/* A ladder's entrants who miss a game. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_FORMATS_LADDER_ABSENCE_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_FORMATS_LADDER_ABSENCE_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* The format's `excuse_no_show`. Whoever lost the game begins to rest. */
void ladder_note_absentees(Txn *txn, const TournamentRecord *tournament, const MatchRecord *game);
/* The least time before the next pairing of one whose pairing has just ended. */
int64_t ladder_pause_ms(const TournamentRecord *tournament, const LadderEntrant *entrant);

/* Whether they are still resting. It ends the rest of one who has acted at this server. */
bool ladder_still_rests(Txn *txn, const Absentee *absentee);
/* Beside other servers, each does that for all ladders, since a look may run on any of them. */
bool ladder_share_returns(Txn *txn, bool afresh);
/* For one who says that they are back. False if they were not being kept waiting. */
bool ladder_end_rest(Txn *txn, const TournamentRecord *tournament, int seed);

#endif

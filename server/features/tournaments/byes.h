/* Half-point byes: an entrant sits out a round that they cannot come to, and scores as for draws.
 *
 * Until its round is paired, a bye is only a request, which may be taken back. The pairing then
 * stores it as a pairing of its own, so standings need nothing but pairings. A request whose
 * entrant is withdrawn or suspended at that moment lapses. So nothing has to follow those events,
 * and one who comes back in time still has their bye. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_BYES_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_BYES_H

#include "server/features/tournaments/store/byes.h"
#include "server/site/commit/txn.h"

/* How many an entrant may ask for by themselves; 0 in a format that has none. */
int byes_most_own(const TournamentRecord *tournament);

/* As the functions of tournaments.h. `bye` has its round, its person and `is_own`. */
void byes_ask(Txn *txn, const TournamentRecord *tournament, const Bye *bye);
void byes_take_back(Txn *txn, const TournamentRecord *tournament, const Bye *bye);

/* Before the start: drops the requests that its format and its rounds no longer allow. */
void byes_follow_settings(Txn *txn, const TournamentRecord *tournament);

/* By entrant, who has asked for the round that is paired next. The caller frees it. */
bool *byes_load_for_next_round(Store *store, const Crosstable *crosstable);
/* Its latest round has just been given these pairings. Drops the requests that have lapsed. */
void byes_follow_pairing(Txn *txn, const TournamentRecord *tournament, const Pairings *round);

/* Whether it was given, or would be if its round were paired now. A suspension is not shown. */
bool bye_stands(const TournamentRecord *tournament, const Bye *bye);

#endif

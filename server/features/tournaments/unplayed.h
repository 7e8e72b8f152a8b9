/* What keeps an organiser from filling the disk with games that nobody plays.
 *
 * A game that is played costs its players a request for each move. One that ends before both have
 * moved costs nobody anything, and nor does one between two computers. So these count against the
 * organiser, who has an allowance for them, and past it the games of all their events wait.
 *
 * Once the organiser is suspended or removed, an event whose games are mostly unplayed stops. One
 * that people do play runs on. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_UNPLAYED_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_UNPLAYED_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* Each game counts from its making, or thousands could be made before the first has ended. One that
 * turns out to be played is given back. */
void unplayed_count_new_game(Txn *txn, const TournamentRecord *tournament);
void unplayed_count_ended_game(Txn *txn, const TournamentRecord *tournament,
                               const MatchRecord *record);
/* For something else that a tournament stores by itself, as for that many bytes of such games. */
void unplayed_count_bytes(Txn *txn, const TournamentRecord *tournament, size_t size);

/* Whether a tournament may have another game now. */
typedef struct {
    GamesWait wait;
    int64_t until_ms;  /* when to ask again, if it must wait */
    bool is_abandoned; /* its organiser is removed, and it is to be cancelled */
} Permission;

Permission unplayed_ask_for_game(Txn *txn, const TournamentRecord *tournament);
/* The same for a reader. A site without limits charges nobody, so this need not know of that. */
Permission unplayed_load_permission(Store *store, const TournamentRecord *tournament,
                                    int64_t now_ms);

#endif

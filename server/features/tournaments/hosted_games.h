/* What hosts, and the handing in of programs, ask of a hosted tournament.
 *
 * Such an event pairs its rounds like any other. But it makes no game by itself, except to forfeit
 * one who has withdrawn or is suspended. Its games wait in the queue (queue.h) until a host has a
 * place for them. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_HOSTED_GAMES_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_HOSTED_GAMES_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* The first `limit` that wait, or none while none may begin. There may be more of them than there
 * are places, since a host may have to pass some over. It works on a reader too. `now_ms` is on the
 * play clock. */
WaitingGames hosted_list_waiting(Store *store, const TournamentRecord *tournament, int64_t now_ms,
                                 int limit);

/* `sha256` has the programs by side. A person whose side has NULL is absent, and forfeits. So does
 * one who can no longer play. The match that is returned is then over already.
 *
 * NULL, without a problem, if the game no longer waits or may not begin now. Either way the
 * tournament's record is brought up to date. */
Snapshot *hosted_begin_game(Txn *txn, TournamentRecord *tournament, const WaitingGame *game,
                            const char *const sha256[2]);

/* Aborts a match that its host cannot finish, unless it is over. The same game waits again. */
void hosted_play_again(Txn *txn, Snapshot *match);

/* For a host that has a free place, and can play none of the games that wait. A ladder then pairs
 * some more, or those few would hold up all its other entrants. */
void hosted_ask_for_other_games(Txn *txn, const TournamentRecord *tournament);

/* Whenever a player comes to have a ready program, or ceases to, even before the start. In a ladder
 * that is what it means to be present. */
void hosted_note_program(Txn *txn, const TournamentRecord *tournament, PlayerKey player,
                         bool has_ready_program);

#endif

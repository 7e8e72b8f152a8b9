/* What a player does in a match. Each returns the match as it then stands, also after a refusal,
 * which sets the transaction's problem. Repeating what one has done changes nothing. */
#ifndef MORPION_SERVER_SITE_MATCHES_PLAY_H
#define MORPION_SERVER_SITE_MATCHES_PLAY_H

#include "server/site/commit/txn.h"

enum { PLY_UNSTATED = -1 };

typedef enum { DRAW_OFFER, DRAW_ACCEPT, DRAW_DECLINE } DrawAction;

typedef struct {
    enum { MOVE_PLAYED, MOVE_REPEATED, MOVE_REFUSED } verdict;
    Snapshot *match;
} MoveOutcome;

/* `ply` is the one that the player last saw. */
MoveOutcome play_move(Txn *txn, Snapshot *match, PlayerKey player, const char *move, int ply);
/* `detail` may be NULL. */
Snapshot *play_resign(Txn *txn, Snapshot *match, PlayerKey player, ResignCause cause,
                      const char *detail);
Snapshot *play_draw(Txn *txn, Snapshot *match, PlayerKey player, DrawAction action);

/* Ends a match that is not over, with no questions asked. */
Snapshot *play_end(Txn *txn, Snapshot *match, PlayerKey player, Side winner, const char *reason);

/* Likewise; SIDE_NONE takes the offer away. */
/* The player offers a draw for their side. With 0, the offer is withdrawn. */
Snapshot *play_set_draw_offer(Txn *txn, Snapshot *match, PlayerKey player);

/* Each is false if it has set the problem. */
bool play_require_player(Txn *txn, const Match *match, PlayerKey player);
bool play_require_not_over(Txn *txn, const Match *match);

#endif

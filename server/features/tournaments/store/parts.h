/* Whom a tournament concerns. Lists, sync and webhooks all ask here, so that they agree. Each
 * argument of a phrase is SQL: `t` names a row of `tournaments`, and `e` one of its `entrants`. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_PARTS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_PARTS_H

#include "db/gate.h"
#include "server/features/tournaments/store/player_keys.h"

/* clang-format off */
/* One who withdraws before the start was never in it. One who does so later keeps their results. */
#define SQL_IS_ENTERED(e, t) "(" e ".withdrawn = 0 OR " t ".started_at > 0)"

/* For a player who is on its list of co-organisers: see organisers.h. */
#define SQL_CO_ORGANISER_STANDS(player, t) "(" SQL_NO_BLOCK_BETWEEN(player, t ".organiser") ")"
/* For any player. */
#define SQL_CO_ORGANISES(player, t) \
    "(SELECT count(*) FROM co_organisers co WHERE co.tournament = " t ".pk" \
    " AND co.player = " player " AND " SQL_CO_ORGANISER_STANDS("co.player", t) ") > 0"

#define SQL_HAS_PART(player, t) \
    "(" t ".organiser = " player " OR " SQL_CO_ORGANISES(player, t) \
    " OR (SELECT count(*) FROM entrants e WHERE e.tournament = " t ".pk" \
    " AND e.player = " player " AND " SQL_IS_ENTERED("e", t) ") > 0)"

/* Whether the player, who is 0 for somebody without a token, may know that it exists. */
#define SQL_MAY_SEE(player, t) \
    "(" t ".hidden = 0 OR " SQL_HAS_PART(player, t) \
    " OR (SELECT count(*) FROM players WHERE pk = " player " AND moderator = 1) > 0)"

/* These two are for a player who is on its list of guests. To withdraw is to decline, and one that
 * is hidden invites nobody. */
#define SQL_IS_WILLING_GUEST(player, t) \
    "(" t ".hidden = 0 AND " SQL_NO_BLOCK_BETWEEN(player, t ".organiser") \
    " AND " NONE_IN("withdrawals w WHERE w.tournament = " t ".pk AND w.player = " player \
                    " AND by_own_will = 1") \
    " AND " SQL_WELCOMES(player, t ".organiser") ")"
#define SQL_INVITATION_STANDS(player, t) \
    "(" SQL_IS_WILLING_GUEST(player, t) " AND " SQL_MAY_HEAR(t ".organiser") ")"
/* clang-format on */

/* Whether the player organises it, or is entered in it. */
bool store_has_part(Store *store, int64_t tournament, PlayerKey player);
bool store_may_see_tournament(Store *store, int64_t tournament, PlayerKey player);
/* All of whom that holds while it is hidden. Some may be there twice. */
PlayerKeys store_load_insiders(Store *store, int64_t tournament);

#endif

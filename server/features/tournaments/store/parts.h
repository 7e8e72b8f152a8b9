/* Whom a tournament concerns. Lists, sync and webhooks all ask here, so that they agree. Each
 * argument of a phrase is SQL: `t` names a row of `tournaments`, and `e` one of its `entrants`. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_PARTS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_PARTS_H

#include "db/gate.h"

/* clang-format off */
/* One who withdraws before the start was never in it. One who does so later keeps their results. */
#define SQL_IS_ENTERED(e, t) "(" e ".withdrawn = 0 OR " t ".started_at > 0)"

/* For a player who is on its list of co-organisers: see organisers.h. */
#define SQL_CO_ORGANISER_STANDS(player, t) "(" SQL_NO_BLOCK_BETWEEN(player, t ".organiser") ")"
/* For any player. */
#define SQL_CO_ORGANISES(player, t) \
    "(SELECT count(*) FROM co_organisers co WHERE co.tournament = " t ".pk" \
    " AND co.player = " player " AND " SQL_CO_ORGANISER_STANDS("co.player", t) ") > 0"

/* These two are for a player who is on its list of guests. To withdraw is to decline. */
#define SQL_IS_WILLING_GUEST(player, t) \
    "(" SQL_NO_BLOCK_BETWEEN(player, t ".organiser") \
    " AND " NONE_IN("withdrawals w WHERE w.tournament = " t ".pk AND w.player = " player \
                    " AND by_own_will = 1") ")"
#define SQL_INVITATION_STANDS(player, t) \
    "(" SQL_IS_WILLING_GUEST(player, t) " AND " SQL_MAY_HEAR(t ".organiser") ")"
/* clang-format on */

/* Whether the player organises it, or is entered in it. */
bool store_has_part(Store *store, int64_t tournament, PlayerKey player);

#endif

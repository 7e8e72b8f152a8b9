#include "db/gate.h"

#include "db/sql.h"

PlayerStanding store_standing(Store *store, PlayerKey player) {
    return (PlayerStanding)sql_scalar(store,
                                      "SELECT coalesce(" SQL_STANDING("$1") ", {STANDING_REMOVED})",
                                      ARGS(INT(player)), STANDING_REMOVED);
}

/* clang-format off */
Barrier store_block_between(Store *store, PlayerKey from, PlayerKey to) {
    return (Barrier)sql_scalar(store,
                               "SELECT CASE WHEN NOT " SQL_ADMITS("$1", "$2") " THEN {BARRIER_OWN_BLOCK}"
                               " WHEN NOT " SQL_ADMITS("$2", "$1") " THEN {BARRIER_THEIR_BLOCK}"
                               " ELSE {BARRIER_NONE} END",
                               ARGS(INT(from), INT(to)), BARRIER_NONE);
}

PlayerKey store_find_absentee_in_match(Store *store, int64_t match) {
    return sql_scalar(store,
                      "SELECT seat.player FROM seats seat WHERE match_pk = $1 AND " SQL_STANDING("seat.player")
                      " > CASE taken WHEN 1 THEN {STANDING_PRESENT} ELSE {STANDING_SIGNED_OUT} END"
                      " ORDER BY place LIMIT 1",
                      ARGS(INT(match)), 0);
}

bool store_find_block_in_match(Store *store, int64_t match, PlayerKey *refuser, PlayerKey *refused) {
    *refuser = 0;
    sql_integers(store,
                 "SELECT one.player, other.player FROM seats one" THEN_JOIN "seats other"
                 " WHERE one.match_pk = $1 AND other.match_pk = $1 AND one.taken + other.taken > 0"
                 " AND NOT " SQL_ADMITS("one.player", "other.player") " LIMIT 1",
                 ARGS(INT(match)), INTO(refuser, refused));
    return *refuser;
}
/* clang-format on */

static bool welcomes(Store *store, PlayerKey player, PlayerKey sender) {
    return sql_scalar(store, "SELECT 1 WHERE " SQL_WELCOMES("$1", "$2"),
                      ARGS(INT(player), INT(sender)), 0);
}

static bool welcomes_seat(Store *store, PlayerKey player, const MatchRecord *record) {
    if (!record->is_prompt_rematch)
        return welcomes(store, player, record->people[0].key);
    return sql_scalar(store, "SELECT invitations_from FROM players WHERE pk = $1",
                      ARGS(INT(player)), INVITATIONS_FROM_NOBODY) != INVITATIONS_FROM_NOBODY;
}

PlayerKey store_find_unwilling_in_match(Store *store, const MatchRecord *record) {
    const Match *match = &record->match;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (!seat->taken && !welcomes_seat(store, seat->player, record))
            return seat->player;
    return 0;
}

/* All but BARRIER_UNWELCOME. */
static Barrier block_or_cut_off(Store *store, PlayerKey from, PlayerKey to) {
    Barrier block = store_block_between(store, from, to);
    return block || store_may_be_invited(store, to) ? block : BARRIER_CUT_OFF;
}

Barrier store_barrier(Store *store, PlayerKey from, PlayerKey to) {
    Barrier barrier = block_or_cut_off(store, from, to);
    return barrier || welcomes(store, to, from) ? barrier : BARRIER_UNWELCOME;
}

Barrier store_barrier_to_seat(Store *store, const MatchRecord *record, PlayerKey to) {
    Barrier barrier = block_or_cut_off(store, record->people[0].key, to);
    return barrier || welcomes_seat(store, to, record) ? barrier : BARRIER_UNWELCOME;
}

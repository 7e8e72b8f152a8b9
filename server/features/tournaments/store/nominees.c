#include "server/features/tournaments/store/nominees.h"

#include <stdlib.h>

#include "db/gate.h"
#include "db/players.h"
#include "db/rows.h"

/* The tournament is $2, its creator $3 and the actor $4. */
/* clang-format off */
#define UNLESS_BOTH(one, other) "CASE WHEN " one " AND " other " THEN 0 ELSE 1 END"
#define NAMED \
    "(SELECT listed.player AS nominee, place, " \
    UNLESS_BOTH(SQL_ADMITS("listed.player", "$3"), SQL_ADMITS("listed.player", "$4")) \
    " AS blocks_them, " \
    UNLESS_BOTH(SQL_ADMITS("$3", "listed.player"), SQL_ADMITS("$4", "listed.player")) \
    " AS is_blocked" \
    " FROM " SQL_LISTED("$1") ") AS named"
#define OWN_ROW(column, table) \
    "(SELECT " column " FROM " table " WHERE tournament = $2 AND player = players.pk)"

static const Column NOMINEE_COLUMNS[] = {
    GROUP(Nominee, player, PLAYER_COLUMNS),
    {"blocks_them", MEMBER(Nominee, blocks_organisers), COMPUTED},
    {"is_blocked", MEMBER(Nominee, is_blocked_by_organisers), COMPUTED},
    {OWN_ROW("1 - withdrawn", "entrants"), MEMBER(Nominee, is_entered), COMPUTED},
    {"coalesce(" OWN_ROW("1", "withdrawals") ", " OWN_ROW("withdrawn", "entrants") ")",
     MEMBER(Nominee, has_withdrawn), COMPUTED},
    {OWN_ROW("by_own_will", "withdrawals"), MEMBER(Nominee, has_chosen_to_leave), COMPUTED},
    {OWN_ROW("1", "disqualifications"), MEMBER(Nominee, is_disqualified), COMPUTED},
    {0},
};
/* clang-format on */
static const Table NOMINEES = {.columns = NOMINEE_COLUMNS};

Nominees store_load_nominees(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                             const PlayerKeys *players) {
    char *keys = player_keys_json(players);
    Nominees nominees = {0};
    ROWS_COLLECT(rows_query(store, &NOMINEES,
                            "SELECT {columns} FROM " NAMED THEN_JOIN
                            "players WHERE players.pk = nominee ORDER BY place",
                            ARGS(TEXT(keys), INT(tournament->key), INT(tournament->organiser.key),
                                 INT(actor))),
                 &nominees);
    free(keys);
    return nominees;
}

#include "server/features/sync/store.h"

#include "db/sql.h"
#include "server/features/tournaments/store/parts.h"

#define LAST_TOURNAMENT_NEWS "SELECT max(news_number) FROM tournaments"

void store_add_tournament_news(Store *store, int64_t tournament) {
    sql_write(store,
              "UPDATE tournaments SET news_number = (" LAST_TOURNAMENT_NEWS ") + 1 WHERE pk = $1",
              ARGS(INT(tournament)));
}

int64_t store_last_tournament_news(Store *store) {
    return sql_scalar(store, LAST_TOURNAMENT_NEWS, NO_ARGS, 0);
}

/* The tournaments `t` that player $1 has entered or organises, or is invited to.
 * One that is over offers nothing, and its guests must hear that its organiser was removed.
 *
 * A player has few, so they are found first, by four indexes of players. Whatever
 * else a query asks of them is UNINDEXED, or it might walk the tournaments of the whole site. */
/* clang-format off */
#define FROM_THE_PLAYERS \
    " FROM (SELECT tournament AS pk, 'entrant' AS part, withdrawn FROM entrants WHERE player = $1" \
    " UNION ALL SELECT pk, 'creator', 0 FROM tournaments WHERE organiser = $1" \
    " UNION ALL SELECT tournament, 'co-organiser', 0 FROM co_organisers WHERE player = $1" \
    " UNION ALL SELECT tournament, 'guest', 0 FROM guests WHERE player = $1" \
    " LIMIT 1000000" FENCE ") AS mine" THEN_JOIN "tournaments t WHERE t.pk = mine.pk" \
    " AND CASE WHEN part = 'co-organiser' THEN " SQL_CO_ORGANISER_STANDS("$1", "t") \
    " WHEN part <> 'guest' THEN " SQL_IS_ENTERED("mine", "t") \
    " WHEN t.status > {TOURNAMENT_RUNNING} THEN " SQL_IS_WILLING_GUEST("$1", "t") \
    " ELSE " SQL_INVITATION_STANDS("$1", "t") " END"

int64_t store_next_tournament_news(Store *store, PlayerKey player, int64_t *number) {
    int64_t key = 0;
    sql_integers(store,
                 "SELECT t.pk, news_number" FROM_THE_PLAYERS " AND " UNINDEXED("news_number") " > $2"
                 " ORDER BY " UNINDEXED("news_number") " LIMIT 1",
                 ARGS(INT(player), INT(*number)), INTO(&key, number));
    return key;
}

int64_t store_next_unfinished_tournament(Store *store, PlayerKey player, int64_t after_key) {
    return sql_scalar(store,
                      "SELECT min(" UNINDEXED("t.pk") ")" FROM_THE_PLAYERS
                      " AND " UNINDEXED("status") " <= {TOURNAMENT_RUNNING}"
                      " AND " UNINDEXED("t.pk") " > $2",
                      ARGS(INT(player), INT(after_key)), 0);
}
/* clang-format on */

int64_t store_next_tournament_naming(Store *store, PlayerKey player, int64_t after_key) {
    return sql_scalar(
        store,
        "SELECT min(pk) FROM ("
        "SELECT min(tournament) AS pk FROM entrants WHERE player = $1 AND tournament > $2"
        " UNION ALL SELECT min(pk) FROM tournaments WHERE organiser = $1 AND pk > $2"
        " UNION ALL SELECT min(tournament) FROM named_players WHERE player = $1 AND tournament > $2"
        " UNION ALL SELECT min(tournament) FROM guests WHERE player = $1 AND tournament > $2"
        " UNION ALL SELECT min(tournament) FROM co_organisers WHERE player = $1"
        " AND tournament > $2) AS next_of_each",
        ARGS(INT(player), INT(after_key)), 0);
}

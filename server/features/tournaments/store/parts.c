#include "server/features/tournaments/store/parts.h"

#include "db/sql.h"

bool store_has_part(Store *store, int64_t tournament, PlayerKey player) {
    return sql_scalar(store,
                      "SELECT 1 FROM tournaments t WHERE pk = $1 AND " SQL_HAS_PART("$2", "t"),
                      ARGS(INT(tournament), INT(player)), 0);
}

bool store_may_see_tournament(Store *store, int64_t tournament, PlayerKey player) {
    return sql_scalar(store,
                      "SELECT 1 FROM tournaments t WHERE pk = $1 AND " SQL_MAY_SEE("$2", "t"),
                      ARGS(INT(tournament), INT(player)), 0);
}

/* It gathers all who might be, and asks the same question of each. */
PlayerKeys store_load_insiders(Store *store, int64_t tournament) {
    PlayerKeys insiders = {0};
    for (SqlRows rows =
             sql_query(store,
                       "SELECT candidate FROM tournaments t" THEN_JOIN
                       "(SELECT organiser AS candidate FROM tournaments WHERE pk = $1"
                       " UNION ALL SELECT player FROM co_organisers WHERE tournament = $1"
                       " UNION ALL SELECT player FROM entrants WHERE tournament = $1"
                       " UNION ALL SELECT pk FROM players WHERE moderator = 1) AS candidates"
                       " WHERE t.pk = $1 AND " SQL_MAY_SEE("candidate", "t"),
                       ARGS(INT(tournament)));
         sql_next(&rows);)
        *LIST_ADD(&insiders) = sql_integer(&rows);
    return insiders;
}

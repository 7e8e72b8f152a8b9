#include "server/features/tournaments/store/parts.h"

#include "db/sql.h"

bool store_has_part(Store *store, int64_t tournament, PlayerKey player) {
    return sql_scalar(
        store,
        "SELECT 1 FROM tournaments t WHERE pk = $1 AND (organiser = $2 OR " SQL_CO_ORGANISES(
            "$2", "t") " OR"
                       " (SELECT count(*) FROM entrants e WHERE e.tournament = $1"
                       " AND e.player = $2 AND " SQL_IS_ENTERED("e", "t") ") > 0)",
        ARGS(INT(tournament), INT(player)), 0);
}

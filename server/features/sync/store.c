#include "server/features/sync/store.h"

#include "db/query.h"
#include "db/schema.h"

#define LAST_TOURNAMENT_NEWS "SELECT max(news_number) FROM tournaments"

void store_add_tournament_news(Store *store, int64_t tournament) {
    sql_write(store,
              "UPDATE tournaments SET news_number = (" LAST_TOURNAMENT_NEWS ") + 1 WHERE pk = $1",
              ARGS(INT(tournament)));
}

int64_t store_last_tournament_news(Store *store) {
    return sql_scalar(store, LAST_TOURNAMENT_NEWS, NO_ARGS, 0);
}

/* The tournaments `t` that player $1 has entered or organises, or is invited to by somebody who is
 * not shut out. OFFSET 0 keeps the order of the joins. */
static Query select_the_players(const char *columns, const char *conditions) {
    Query query = {0};
    query_add(&query, columns);
    query_add(&query, " FROM (SELECT tournament AS pk, 1 AS is_own FROM entrants WHERE player = $1"
                      " UNION ALL SELECT pk, 1 FROM tournaments WHERE organiser = $1"
                      " UNION ALL SELECT tournament, 0 FROM guests WHERE player = $1 LIMIT 1000000 "
                      "OFFSET 0) AS mine"
                      " CROSS JOIN tournaments t WHERE t.pk = mine.pk AND (is_own = 1 OR (SELECT "
                      "count(*) FROM {GATE} WHERE refuser = $1 AND refused = t.organiser) = 0)");
    query_add(&query, conditions);
    return query;
}

int64_t store_next_tournament_news(Store *store, PlayerKey player, int64_t *number) {
    Query query = select_the_players("SELECT t.pk, news_number",
                                     " AND news_number + 0 > $2 ORDER BY news_number + 0 LIMIT 1");
    SqlRows rows = sql_query(store, query.sql, ARGS(INT(player), INT(*number)));
    int64_t key = sql_next(&rows) ? sql_integer(&rows) : 0;
    if (key)
        *number = sql_integer(&rows);
    sql_finish(&rows);
    return key;
}

int64_t store_next_unfinished_tournament(Store *store, PlayerKey player, int64_t after_key) {
    Query query =
        select_the_players("SELECT min(t.pk + 0)", " AND status + 0 <= 1 AND t.pk + 0 > $2");
    return sql_scalar(store, query.sql, ARGS(INT(player), INT(after_key)), 0);
}

#include "db/news.h"

#include "db/columns.h"
#include "db/sql.h"

#define LAST_MATCH_NEWS "SELECT max(number) FROM news WHERE player = $1"
#define LAST_TOURNAMENT_NEWS "SELECT max(news_number) FROM tournaments"

void store_add_match_news(Store *store, PlayerKey player, int64_t match, bool is_result) {
    sql_write(store, "INSERT INTO news VALUES ($1, coalesce((" LAST_MATCH_NEWS "), 0) + 1, $2, $3)",
              ARGS(INT(player), INT(match), INT(is_result)));
}

int64_t store_last_match_news(Store *store, PlayerKey player) {
    return sql_scalar(store, LAST_MATCH_NEWS, ARGS(INT(player)), 0);
}

void store_list_match_news(Store *store, PlayerKey player, int64_t after, size_t limit,
                           MatchList *list) {
    match_list_collect(
        sql_query(store,
                  "SELECT 0, number, (SELECT id FROM matches WHERE pk = match_pk) FROM news"
                  " WHERE player = $1 AND number > $2 ORDER BY number LIMIT $3",
                  ARGS(INT(player), INT(after), INT((int64_t)limit))),
        list);
}

void store_add_tournament_news(Store *store, int64_t tournament) {
    sql_write(store,
              "UPDATE tournaments SET news_number = (" LAST_TOURNAMENT_NEWS ") + 1 WHERE pk = $1",
              ARGS(INT(tournament)));
}

int64_t store_last_tournament_news(Store *store) {
    return sql_scalar(store, LAST_TOURNAMENT_NEWS, NO_ARGS, 0);
}

/* Entered, organised, or invited to by somebody who is not blocked. OFFSET 0 keeps the order of the
 * joins. */
#define THE_PLAYERS                                                                                \
    " FROM (SELECT tournament AS pk, 1 AS is_own FROM entrants WHERE player = $1"                  \
    " UNION ALL SELECT pk, 1 FROM tournaments WHERE organiser = $1"                                \
    " UNION ALL SELECT tournament, 0 FROM guests WHERE player = $1 LIMIT 1000000 OFFSET 0) AS "    \
    "mine"                                                                                         \
    " CROSS JOIN tournaments t WHERE t.pk = mine.pk AND (is_own = 1 OR"                            \
    " (SELECT count(*) FROM blocks WHERE player = $1 AND blocked = t.organiser) = 0)"

int64_t store_next_tournament_news(Store *store, PlayerKey player, int64_t *number) {
    SqlRows rows = sql_query(store,
                             "SELECT t.pk, news_number" THE_PLAYERS
                             " AND news_number + 0 > $2 ORDER BY news_number + 0 LIMIT 1",
                             ARGS(INT(player), INT(*number)));
    int64_t key = sql_next(&rows) ? sql_integer(&rows) : 0;
    if (key)
        *number = sql_integer(&rows);
    sql_finish(&rows);
    return key;
}

int64_t store_next_unfinished_tournament(Store *store, PlayerKey player, int64_t after_key) {
    return sql_scalar(store,
                      "SELECT min(t.pk + 0)" THE_PLAYERS " AND status + 0 <= 1 AND t.pk + 0 > $2",
                      ARGS(INT(player), INT(after_key)), 0);
}

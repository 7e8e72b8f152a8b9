#include "db/news.h"

#include "db/columns.h"
#include "db/sql.h"

#define LAST_MATCH_NEWS "SELECT max(number) FROM news WHERE player = $1"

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

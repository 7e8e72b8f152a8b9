#include "db/news.h"

#include "db/rows.h"

static const Column NEWS_COLUMNS[] = {
    {"player"},
    {"number", MEMBER(MatchPlace, key)},
    {"match_pk"},
    {"(SELECT id FROM matches WHERE pk = match_pk)", MEMBER(MatchPlace, id), COMPUTED},
    {"is_result"},
    {0},
};
const Table NEWS = {"news", NEWS_COLUMNS};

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
    ROWS_COLLECT(
        rows_query(
            store, &NEWS,
            "SELECT {columns} FROM news WHERE player = $1 AND number > $2 ORDER BY number LIMIT $3",
            ARGS(INT(player), INT(after), INT((int64_t)limit))),
        list);
}

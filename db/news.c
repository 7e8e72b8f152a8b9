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
const Table LATER_NEWS = {"later_news", COLUMNS({"player"}, {"match_pk"}, {"number"})};

/* The argument is SQL. */
#define LAST_NEWS(player)                                                                          \
    "{sqlite: max}{postgresql: greatest}("                                                         \
    "(SELECT coalesce(max(number), 0) FROM news WHERE player = " player "),"                       \
    " (SELECT coalesce(max(number), 0) FROM later_news WHERE player = " player "))"

void store_add_match_news(Store *store, PlayerKey player, int64_t match, bool is_result) {
    sql_write(store, "INSERT INTO news VALUES ($1, " LAST_NEWS("$1") " + 1, $2, $3)",
              ARGS(INT(player), INT(match), INT(is_result)));
}

/* clang-format off */
#define RENEW_LATER_NEWS " ON CONFLICT (match_pk, player) DO UPDATE SET number = excluded.number"

void store_add_leavers_news(Store *store, PlayerKey player, int64_t match) {
    store_add_match_news(store, player, match, false);
    sql_write(store, "INSERT INTO later_news VALUES ($1, $2, " LAST_NEWS("$1") " + 1)" RENEW_LATER_NEWS,
              ARGS(INT(player), INT(match)));
}

void store_add_later_news(Store *store, int64_t match) {
    sql_write(store,
              "INSERT INTO later_news SELECT player, $1, " LAST_NEWS("holders.player") " + 1"
              " FROM (SELECT player FROM seats WHERE match_pk = $1"
              " UNION SELECT player FROM later_news WHERE match_pk = $1) AS holders"
              " WHERE (SELECT status FROM matches WHERE pk = $1) > {MATCH_ACTIVE}" RENEW_LATER_NEWS,
              ARGS(INT(match)));
}
/* clang-format on */

int64_t store_last_match_news(Store *store, PlayerKey player) {
    return sql_scalar(store, "SELECT " LAST_NEWS("$1"), ARGS(INT(player)), 0);
}

#define NEXT_OF(table)                                                                             \
    "SELECT * FROM (SELECT number, match_pk FROM " table " WHERE player = $1 AND number > $2"      \
    " ORDER BY number LIMIT $3) AS next_" table
#define NEXT_OF_BOTH NEXT_OF("news") " UNION ALL " NEXT_OF("later_news")

void store_list_match_news(Store *store, PlayerKey player, int64_t after, size_t limit,
                           MatchList *list) {
    ROWS_COLLECT(rows_query(store, &NEWS,
                            "SELECT {columns} FROM (" NEXT_OF_BOTH ") AS all_news"
                            " ORDER BY number LIMIT $3",
                            ARGS(INT(player), INT(after), INT((int64_t)limit))),
                 list);
}

static const Table OWN_MENTIONS = {.columns = COLUMNS({"number", MEMBER(Mention, place)},
                                                      {"match_pk", MEMBER(Mention, match)},
                                                      {"is_result", MEMBER(Mention, is_exported)})};

Mentions store_list_own_mentions(Store *store, PlayerKey player, int64_t after, size_t limit) {
    Mentions mentions = {0};
    ROWS_COLLECT(rows_query(store, &OWN_MENTIONS,
                            "SELECT {columns} FROM news WHERE player = $1 AND number > $2"
                            " ORDER BY number LIMIT $3",
                            ARGS(INT(player), INT(after), INT((int64_t)limit))),
                 &mentions);
    return mentions;
}

/* An exported record names the organiser only as the author of its correction. */
static const Table ORGANISED_MENTIONS = {
    .columns = COLUMNS(
        {"pk", MEMBER(Mention, place)}, {"pk", MEMBER(Mention, match)},
        {"CASE WHEN corrected_by = $1 THEN 1 ELSE 0 END", MEMBER(Mention, is_exported), COMPUTED})};

/* Each has an index of its own. The second and third are for co-organisers. */
#define NEXT_WHERE(condition, column)                                                              \
    "SELECT * FROM (SELECT pk, corrected_by FROM matches WHERE " condition " AND " column " = $1"  \
    " AND pk > $2 ORDER BY " column ", pk LIMIT $3) AS next_by_" column
#define NEXT_MADE NEXT_WHERE("tournament > 0", "creator")
#define NEXT_CORRECTED NEXT_WHERE("corrected_by > 0", "corrected_by")
#define NEXT_ABORTED NEXT_WHERE("tournament > 0 AND abort_reason > 0", "ended_by")

Mentions store_list_organised_mentions(Store *store, PlayerKey player, int64_t after,
                                       size_t limit) {
    Mentions mentions = {0};
    ROWS_COLLECT(rows_query(store, &ORGANISED_MENTIONS,
                            "SELECT {columns} FROM (" NEXT_MADE " UNION " NEXT_CORRECTED
                            " UNION " NEXT_ABORTED ") AS organised ORDER BY 1 LIMIT $3",
                            ARGS(INT(player), INT(after), INT((int64_t)limit))),
                 &mentions);
    return mentions;
}

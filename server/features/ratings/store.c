#include "server/features/ratings/store.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/memory.h"
#include "db/columns.h"
#include "server/features/ratings/ranks.h"

static const Column RATING_COLUMNS[] = {
    {"player", .use = KEY, .value = "$1"},
    {"game", COLUMN_TEXT, .use = KEY, .value = "$2"},
    GROUP(DatedRating, rating, RATING_GROUP),
    {"rated_at", MEMBER(DatedRating, at)},
    {"unsettles_at", .value = "$3"},
    {"standing", .value = "(SELECT CASE deleted + suspended WHEN 0 THEN $4 ELSE $5 END"
                          " FROM players WHERE pk = $1)"},
    {0},
};
const Table RATINGS = {"ratings", RATING_COLUMNS};

static const Column POINT_COLUMNS[] = {
    {"player", .value = "$1"},
    {"game", COLUMN_TEXT, .value = "$2"},
    {"seq", MEMBER(RatingPoint, seq)},
    GROUP(RatingPoint, dated.rating, RATING_GROUP),
    {"m.id", MEMBER(RatingPoint, match), COMPUTED},
    {"m.finished_at", MEMBER(RatingPoint, dated.at), COMPUTED},
    {0},
};
const Table RATING_POINTS = {"rating_points", POINT_COLUMNS, .alias = "r"};

/* A leader's rating is as it was stored, until it is aged by the date that follows its columns. */
static const Column LEADER_COLUMNS[] = {
    JOINED("p", Leader, person, PERSON_GROUP),
    JOINED("r", Leader, rating, RATING_GROUP),
    JOINED("s", Leader, tally, TALLY_GROUP),
    {"p.bot", MEMBER(Leader, bot), COMPUTED},
    {0},
};
static const Table LEADERS = {.columns = LEADER_COLUMNS};

DatedRating store_load_rating(Store *store, PlayerKey player, const Game *game) {
    DatedRating dated = {RATING_NEW};
    rows_first(rows_query(store, &RATINGS,
                          "SELECT {columns} FROM ratings WHERE player = $1 AND game = $2",
                          ARGS(INT(player), TEXT(game->word.id))),
               &dated);
    return (DatedRating){columns_finite_rating(dated.rating), dated.at};
}

int64_t store_save_rating(Store *store, PlayerKey player, const Game *game, DatedRating dated) {
    int64_t unsettles_at =
        rating_is_provisional(dated.rating) ? 0 : dated.at + rating_settled_for_ms(dated.rating);
    int band = ranks_load_band(store, player, game);
    rows_write(store, &RATINGS, "{upsert}", &dated,
               ARGS(INT(player), TEXT(game->word.id), INT(unsettles_at),
                    INT(unsettles_at ? STANDING_SETTLED : STANDING_PROVISIONAL),
                    INT(STANDING_UNRANKED)));
    ranks_follow_move(store, player, game, band);
    return unsettles_at;
}

void store_save_refunded_rating(Store *store, PlayerKey player, const Game *game, Rating rating) {
    int band = ranks_load_band(store, player, game);
    sql_write(store,
              "UPDATE ratings SET rating = $3, deviation = $4, volatility = $5"
              " WHERE player = $1 AND game = $2",
              ARGS(INT(player), TEXT(game->word.id), REAL(rating.rating), REAL(rating.deviation),
                   REAL(rating.volatility)));
    ranks_follow_move(store, player, game, band);
}

PlayerKey store_next_rated_player(Store *store, PlayerKey after) {
    return sql_scalar(store, "SELECT min(player) FROM ratings WHERE player > $1", ARGS(INT(after)),
                      0);
}

DueList store_list_unsettling(Store *store, size_t limit) {
    return columns_due_list(sql_query(store,
                                      "SELECT 0, player, unsettles_at FROM ratings WHERE "
                                      "unsettles_at > 0 ORDER BY unsettles_at LIMIT $1",
                                      ARGS(INT((int64_t)limit))));
}

static void unsettle_rating(Store *store, PlayerKey player, const Game *game, int64_t now_at) {
    int band = ranks_load_band(store, player, game);
    sql_write(store,
              "UPDATE ratings SET unsettles_at = 0, standing = CASE standing WHEN $3 THEN standing "
              "ELSE $4 END"
              " WHERE player = $1 AND game = $5 AND " UNINDEXED("unsettles_at") " BETWEEN 1 AND $2",
              ARGS(INT(player), INT(now_at), INT(STANDING_UNRANKED), INT(STANDING_PROVISIONAL),
                   TEXT(game->word.id)));
    ranks_follow_move(store, player, game, band);
}

void store_unsettle_ratings(Store *store, PlayerKey player, int64_t now_at) {
    for (int i = 0; i < game_count(); i++)
        unsettle_rating(store, player, game_at(i), now_at);
}

void store_add_rating_point(Store *store, PlayerKey player, const MatchRecord *record,
                            Rating after) {
    rows_write(store, &RATING_POINTS, "{insert}", &(RatingPoint){record->seq, .dated = {after}},
               ARGS(INT(player), TEXT(record->match.game->word.id)));
}

void store_save_rating_changes(Store *store, const MatchRecord *record) {
    sql_write(store,
              "UPDATE matches SET rating_rule = $2, x_rating_change = $3, o_rating_change = $4 "
              "WHERE pk = $1",
              ARGS(INT(record->key), INT(record->rating_rule), REAL(record->rating_changes[SIDE_X]),
                   REAL(record->rating_changes[SIDE_O])));
}

/* Asked for an equal seq, PostgreSQL may look for it all along the index of end times. */
size_t store_list_rating_points(Store *store, PlayerKey player, const Game *game,
                                int64_t before_seq, size_t limit, RatingPoint *points) {
    SqlRows rows =
        rows_query(store, &RATING_POINTS,
                   "SELECT {columns} FROM rating_points r" THEN_JOIN "matches m WHERE m.pk ="
                   " (SELECT pk FROM matches WHERE seq >= r.seq AND seq > 0 ORDER BY seq LIMIT 1)"
                   " AND player = $1 AND r.game = $2 AND r.seq < $3"
                   " ORDER BY r.seq DESC LIMIT $4",
                   ARGS(INT(player), TEXT(game->word.id), INT(before_seq), INT((int64_t)limit)));
    size_t count = 0;
    for (; sql_next(&rows) && rows_read(&rows, &points[count]); count++)
        points[count].dated.rating = columns_finite_rating(points[count].dated.rating);
    return count;
}

static const Table REFUND_POINTS = {
    .columns = COLUMNS(
        {"after_seq", MEMBER(RatingPoint, seq)}, {"pk", MEMBER(RatingPoint, refund)},
        {"(SELECT id FROM matches WHERE pk = match_pk)", MEMBER(RatingPoint, match), COMPUTED},
        {"(SELECT annulled_at FROM matches WHERE pk = match_pk)", MEMBER(RatingPoint, dated.at),
         COMPUTED},
        GROUP(RatingPoint, dated.rating, RATING_GROUP))};

/* One request may give a player any number of refunds after the same result. SQLite would not seek
 * among those by a pair of columns that ends in the row's key, so they have a query of their own.
 */
static size_t list_refund_points(Store *store, PlayerKey player, const Game *game,
                                 const RatingPoint *before, size_t limit, RatingPoint *points) {
    SqlRows rows = rows_query(
        store, &REFUND_POINTS,
        "SELECT {columns} FROM (SELECT * FROM (SELECT * FROM refunds WHERE player = $1 AND game = "
        "$2"
        " AND after_seq = $3 AND pk < $4 ORDER BY after_seq DESC, pk DESC LIMIT $5) AS same_seq"
        " UNION ALL SELECT * FROM (SELECT * FROM refunds WHERE player = $1 AND game = $2"
        " AND after_seq < $3 ORDER BY after_seq DESC, pk DESC LIMIT $5) AS earlier_seq"
        " ORDER BY after_seq DESC, pk DESC LIMIT $5) AS page ORDER BY after_seq DESC, pk DESC",
        ARGS(INT(player), TEXT(game->word.id), INT(before->seq), INT(before->refund),
             INT((int64_t)limit)));
    size_t count = 0;
    while (sql_next(&rows) && rows_read(&rows, &points[count]))
        count++;
    return count;
}

static int compare_newest_first(const void *left, const void *right) {
    const RatingPoint *a = left, *b = right;
    if (a->seq != b->seq)
        return a->seq < b->seq ? 1 : -1;
    return (a->refund < b->refund) - (a->refund > b->refund);
}

size_t store_list_rating_past(Store *store, PlayerKey player, const Game *game,
                              const RatingPoint *before, size_t limit, RatingPoint *points) {
    RatingPoint *both = memory_new(2 * limit * sizeof *both);
    /* A refund comes after the match whose `seq` it has. */
    int64_t before_seq = before->seq + (before->refund && before->seq < INT64_MAX);
    size_t count = store_list_rating_points(store, player, game, before_seq, limit, both);
    count += list_refund_points(store, player, game, before, limit, both + count);
    qsort(both, count, sizeof *both, compare_newest_first);
    count = MIN(count, limit);
    memcpy(points, both, count * sizeof *points);
    free(both);
    return count;
}

/* One standing at a time, so that each query is one range of the index. */
size_t store_list_leaders(Store *store, const Game *game, int64_t now_at, const Leader *after,
                          size_t limit, Leader *leaders) {
    size_t count = 0;
    RatingStanding standing = after && !after->is_settled ? STANDING_PROVISIONAL : STANDING_SETTLED;
    for (; standing > STANDING_UNRANKED && count < limit; standing--) {
        SqlRows rows = rows_query(
            store, &LEADERS,
            "SELECT {columns}, rated_at FROM ratings r" THEN_JOIN "players p" THEN_JOIN "scores s"
            " WHERE p.pk = r.player AND s.player = r.player AND s.game = r.game"
            " AND r.game = $1 AND standing = $2 AND (rating, r.player) < ($3, $4)"
            " ORDER BY rating DESC, r.player DESC LIMIT $5",
            ARGS(TEXT(game->word.id), INT(standing),
                 REAL(after ? after->rating.rating : RATING_CEILING),
                 INT(after ? after->person.key : 0), INT((int64_t)(limit - count))));
        for (; sql_next(&rows) && rows_read(&rows, &leaders[count]); count++) {
            DatedRating dated = {columns_finite_rating(leaders[count].rating), sql_integer(&rows)};
            leaders[count].rating = rating_at(dated, now_at);
            leaders[count].is_settled = standing == STANDING_SETTLED;
        }
        after = NULL; /* the next standing is listed from its top */
    }
    return count;
}

#include "server/features/ratings/store.h"

#include "db/columns.h"

typedef enum { STANDING_UNRANKED, STANDING_PROVISIONAL, STANDING_SETTLED } Standing;

static DatedRating read_dated(SqlRows *rows) {
    DatedRating dated = {columns_rating(rows)};
    dated.at = sql_integer(rows);
    return dated;
}

DatedRating store_load_rating(Store *store, PlayerKey player, const Game *game) {
    SqlRows rows = sql_query(store,
                             "SELECT rating, deviation, volatility, rated_at FROM ratings WHERE "
                             "player = $1 AND game = $2",
                             ARGS(INT(player), TEXT(game->word.id)));
    DatedRating dated = sql_next(&rows) ? read_dated(&rows) : (DatedRating){RATING_NEW};
    sql_finish(&rows);
    return dated;
}

int64_t store_save_rating(Store *store, PlayerKey player, const Game *game, DatedRating dated) {
    Rating rating = dated.rating;
    int64_t unsettles_at =
        rating_is_provisional(rating) ? 0 : dated.at + rating_settled_for_ms(rating);
    sql_write_one(
        store,
        "INSERT INTO ratings (player, game, rating, deviation, volatility, standing, rated_at, "
        "unsettles_at)"
        " VALUES ($1, $2, $3, $4, $5, (SELECT CASE deleted + suspended WHEN 0 THEN $6 ELSE $7 END"
        " FROM players WHERE pk = $1), $8, $9) ON CONFLICT (player, game) DO UPDATE"
        " SET rating = $3, deviation = $4, volatility = $5, standing = excluded.standing, rated_at "
        "= $8, unsettles_at = $9",
        ARGS(INT(player), TEXT(game->word.id), REAL(rating.rating), REAL(rating.deviation),
             REAL(rating.volatility), INT(unsettles_at ? STANDING_SETTLED : STANDING_PROVISIONAL),
             INT(STANDING_UNRANKED), INT(dated.at), INT(unsettles_at)));
    return unsettles_at;
}

PlayerKey store_next_rated_player(Store *store, const Game *game, PlayerKey after) {
    return sql_scalar(
        store,
        "SELECT player FROM ratings WHERE player > $1 AND game || '' = $2 ORDER BY player LIMIT 1",
        ARGS(INT(after), TEXT(game->word.id)), 0);
}

DueList store_list_unsettling(Store *store, size_t limit) {
    return columns_due_list(sql_query(store,
                                      "SELECT 0, player, unsettles_at FROM ratings WHERE "
                                      "unsettles_at > 0 ORDER BY unsettles_at LIMIT $1",
                                      ARGS(INT((int64_t)limit))));
}

void store_unsettle_ratings(Store *store, PlayerKey player, int64_t now_at) {
    sql_write(store,
              "UPDATE ratings SET unsettles_at = 0, standing = CASE standing WHEN $3 THEN standing "
              "ELSE $4 END"
              " WHERE player = $1 AND unsettles_at + 0 BETWEEN 1 AND $2",
              ARGS(INT(player), INT(now_at), INT(STANDING_UNRANKED), INT(STANDING_PROVISIONAL)));
}

void store_add_rating_points(Store *store, const MatchRecord *record, const Rating after[2]) {
    const Match *match = &record->match;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        sql_write(store, "INSERT INTO rating_points VALUES ($1, $2, $3, $4, $5, $6)",
                  ARGS(INT(seat->player), TEXT(match->game->word.id), INT(record->seq),
                       REAL(after[seat->side].rating), REAL(after[seat->side].deviation),
                       REAL(after[seat->side].volatility)));
    sql_write(store,
              "UPDATE matches SET rating_rule = $2, x_rating_change = $3, o_rating_change = $4 "
              "WHERE pk = $1",
              ARGS(INT(record->key), INT(record->rating_rule), REAL(record->rating_changes[SIDE_X]),
                   REAL(record->rating_changes[SIDE_O])));
}

size_t store_list_rating_points(Store *store, PlayerKey player, const Game *game,
                                int64_t before_seq, size_t limit, RatingPoint *points) {
    SqlRows rows =
        sql_query(store,
                  "SELECT r.seq, m.id, rating, deviation, volatility, finished_at FROM "
                  "rating_points r CROSS JOIN matches m"
                  " WHERE m.seq = r.seq AND m.seq > 0 AND player = $1 AND r.game = $2 AND r.seq < "
                  "$3 ORDER BY r.seq DESC LIMIT $4",
                  ARGS(INT(player), TEXT(game->word.id), INT(before_seq), INT((int64_t)limit)));
    size_t count = 0;
    for (; sql_next(&rows); count++) {
        points[count].seq = sql_integer(&rows);
        sql_copy_text(&rows, points[count].match, sizeof points[count].match);
        points[count].dated = read_dated(&rows);
    }
    return count;
}

/* One standing at a time, so that each query is one range of the index. */
static size_t list_standing(Store *store, const Game *game, int64_t now_at, Standing standing,
                            const Leader *after, size_t limit, Leader *leaders) {
    SqlRows rows = sql_query(store,
                             "SELECT " PERSON_COLUMNS
                             ", rating, deviation, volatility, rated_at, won, drawn, lost, p.bot"
                             " FROM ratings r CROSS JOIN players p CROSS JOIN scores s"
                             " WHERE p.pk = r.player AND s.player = r.player AND s.game = r.game"
                             " AND r.game = $1 AND standing = $2 AND (rating, r.player) < ($3, $4)"
                             " ORDER BY rating DESC, r.player DESC LIMIT $5",
                             ARGS(TEXT(game->word.id), INT(standing),
                                  REAL(after ? after->rating.rating : 1e300),
                                  INT(after ? after->person.key : 0), INT((int64_t)limit)));
    size_t count = 0;
    for (; sql_next(&rows); count++) {
        leaders[count].person = columns_person(&rows);
        leaders[count].rating = rating_at(read_dated(&rows), now_at);
        leaders[count].is_settled = standing == STANDING_SETTLED;
        leaders[count].tally = columns_tally(&rows);
        leaders[count].bot = sql_integer(&rows);
    }
    return count;
}

size_t store_list_leaders(Store *store, const Game *game, int64_t now_at, const Leader *after,
                          size_t limit, Leader *leaders) {
    size_t count = 0;
    for (Standing standing = after && !after->is_settled ? STANDING_PROVISIONAL : STANDING_SETTLED;
         standing > STANDING_UNRANKED && count < limit; standing--, after = NULL)
        count +=
            list_standing(store, game, now_at, standing, after, limit - count, leaders + count);
    return count;
}

const Table RATINGS = {"ratings"}, RATING_POINTS = {"rating_points"};

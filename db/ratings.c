#include "db/ratings.h"

#include "db/columns.h"

typedef enum { STANDING_UNRANKED, STANDING_PROVISIONAL, STANDING_SETTLED } Standing;

static Standing standing_of(Rating rating) {
    return rating_is_provisional(rating) ? STANDING_PROVISIONAL : STANDING_SETTLED;
}

static Rating read_rating(SqlRows *rows) {
    Rating rating;
    rating.rating = sql_real(rows);
    rating.deviation = sql_real(rows);
    rating.volatility = sql_real(rows);
    return rating;
}

Rating store_load_rating(Store *store, PlayerKey player, const Game *game) {
    SqlRows rows = sql_query(
        store, "SELECT rating, deviation, volatility FROM ratings WHERE player = $1 AND game = $2",
        ARGS(INT(player), TEXT(game->word.id)));
    Rating rating = sql_next(&rows) ? read_rating(&rows) : RATING_NEW;
    sql_finish(&rows);
    return rating;
}

void store_save_rating(Store *store, PlayerKey player, const Game *game, Rating rating) {
    sql_write_one(store,
                  "INSERT INTO ratings (player, game, rating, deviation, volatility, standing)"
                  " VALUES ($1, $2, $3, $4, $5, (SELECT CASE deleted WHEN 0 THEN $6 ELSE $7 END"
                  " FROM players WHERE pk = $1)) ON CONFLICT (player, game) DO UPDATE"
                  " SET rating = $3, deviation = $4, volatility = $5, standing = excluded.standing",
                  ARGS(INT(player), TEXT(game->word.id), REAL(rating.rating),
                       REAL(rating.deviation), REAL(rating.volatility), INT(standing_of(rating)),
                       INT(STANDING_UNRANKED)));
}

void store_unrank_player(Store *store, PlayerKey player) {
    sql_write(store, "UPDATE ratings SET standing = $2 WHERE player = $1",
              ARGS(INT(player), INT(STANDING_UNRANKED)));
}

/* One standing at a time, so that each query is one range of the index. */
static size_t list_standing(Store *store, const Game *game, Standing standing, const Leader *after,
                            size_t limit, Leader *leaders) {
    SqlRows rows = sql_query(
        store,
        "SELECT " PERSON_COLUMNS ", rating, deviation, volatility, won, drawn, lost, p.bot"
        " FROM ratings r CROSS JOIN players p CROSS JOIN scores s"
        " WHERE p.pk = r.player AND s.player = r.player AND s.game = r.game"
        " AND r.game = $1 AND standing = $2 AND (rating, r.player) < ($3, $4)"
        " ORDER BY rating DESC, r.player DESC LIMIT $5",
        ARGS(TEXT(game->word.id), INT(standing), REAL(after ? after->score.rating.rating : 1e300),
             INT(after ? after->person.key : 0), INT((int64_t)limit)));
    size_t count = 0;
    for (; sql_next(&rows); count++) {
        leaders[count].person = columns_person(&rows);
        leaders[count].score.rating = read_rating(&rows);
        leaders[count].score.tally = columns_tally(&rows);
        leaders[count].bot = sql_integer(&rows);
    }
    return count;
}

size_t store_list_leaders(Store *store, const Game *game, const Leader *after, size_t limit,
                          Leader *leaders) {
    size_t count = 0;
    for (Standing standing = after ? standing_of(after->score.rating) : STANDING_SETTLED;
         standing > STANDING_UNRANKED && count < limit; standing--, after = NULL)
        count += list_standing(store, game, standing, after, limit - count, leaders + count);
    return count;
}

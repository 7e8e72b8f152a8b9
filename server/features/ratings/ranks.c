#include "server/features/ratings/ranks.h"

#include <math.h>
#include <string.h>

#include "db/sql.h"

/* The bands' numbers are stored, so other sizes would need a migration. The lowest and the highest
 * band of each standing also hold all that is beyond them. */
enum { BAND_WIDTH = 8, BANDS_PER_STANDING = 400, BAND_COUNT = 2 * BANDS_PER_STANDING };

const Table RATING_BANDS = {
    "rating_bands", COLUMNS({"game", COLUMN_TEXT, .use = KEY}, {"band", .use = KEY}, {"players"})};

/* What the leaderboard is sorted by. */
typedef struct {
    int64_t standing;
    double rating;
} Merit;

static Merit read_merit(SqlRows *rows) {
    Merit merit = {sql_integer(rows)};
    merit.rating = sql_real(rows);
    return merit;
}

static Merit load_merit(Store *store, PlayerKey player, const Game *game) {
    SqlRows rows =
        sql_query(store, "SELECT standing, rating FROM ratings WHERE player = $1 AND game = $2",
                  ARGS(INT(player), TEXT(game->word.id)));
    Merit merit = sql_next(&rows) ? read_merit(&rows) : (Merit){STANDING_UNRANKED};
    sql_finish(&rows);
    return merit;
}

static int band_of(Merit merit) {
    bool is_listed = merit.standing != STANDING_UNRANKED && merit.rating < RATING_CEILING;
    if (!is_listed)
        return NO_BAND;
    int within = (int)fmin(fmax(merit.rating / BAND_WIDTH, 0), BANDS_PER_STANDING - 1);
    return merit.standing == STANDING_SETTLED ? BANDS_PER_STANDING + within : within;
}

/* The lowest rating that is above the band. */
static double ceiling_of(int band) {
    int next = band % BANDS_PER_STANDING + 1;
    return next == BANDS_PER_STANDING ? RATING_CEILING : next * BAND_WIDTH;
}

static void add_to_band(Store *store, const Game *game, int band, int64_t players) {
    if (band != NO_BAND && players)
        sql_write(store,
                  "INSERT INTO rating_bands VALUES ($1, $2, $3) ON CONFLICT (game, band)"
                  " DO UPDATE SET players = rating_bands.players + $3",
                  ARGS(TEXT(game->word.id), INT(band), INT(players)));
}

int ranks_load_band(Store *store, PlayerKey player, const Game *game) {
    return band_of(load_merit(store, player, game));
}

void ranks_follow_move(Store *store, PlayerKey player, const Game *game, int band_before) {
    int band = ranks_load_band(store, player, game);
    if (band == band_before)
        return;
    add_to_band(store, game, band_before, -1);
    add_to_band(store, game, band, 1);
}

static int64_t count_above_band(Store *store, const Game *game, int band) {
    return sql_scalar(store, "SELECT sum(players) FROM rating_bands WHERE game = $1 AND band > $2",
                      ARGS(TEXT(game->word.id), INT(band)), 0);
}

/* In the order of store_list_leaders. */
static int64_t count_ahead_in_band(Store *store, PlayerKey player, const Game *game, Merit merit) {
    return sql_scalar(store,
                      "SELECT count(*) FROM ratings WHERE game = $1 AND standing = $2"
                      " AND (rating, player) > ($3, $4) AND rating < $5",
                      ARGS(TEXT(game->word.id), INT(merit.standing), REAL(merit.rating),
                           INT(player), REAL(ceiling_of(band_of(merit)))),
                      0);
}

Rank ranks_find(Store *store, PlayerKey player, const Game *game) {
    Rank found = {.out_of = count_above_band(store, game, NO_BAND)};
    Merit merit = load_merit(store, player, game);
    int band = band_of(merit);
    if (band != NO_BAND)
        found.rank = 1 + count_above_band(store, game, band) +
                     count_ahead_in_band(store, player, game, merit);
    return found;
}

/* Adds each rating to its band. */
static void count_ratings(Store *store, const Game *game, int64_t players[BAND_COUNT]) {
    SqlRows rows = sql_query(store, "SELECT standing, rating FROM ratings WHERE game = $1",
                             ARGS(TEXT(game->word.id)));
    while (sql_next(&rows)) {
        int band = band_of(read_merit(&rows));
        if (band != NO_BAND)
            players[band]++;
    }
}

void ranks_count_afresh(Store *store) {
    /* An earlier step of the same upgrade may have saved ratings. */
    sql_write(store, "DELETE FROM rating_bands", NO_ARGS);
    for (int i = 0; i < game_count(); i++) {
        int64_t players[BAND_COUNT] = {0};
        count_ratings(store, game_at(i), players);
        for (int band = 0; band < BAND_COUNT; band++)
            add_to_band(store, game_at(i), band, players[band]);
    }
}

bool ranks_are_right(Store *store, const Game *game) {
    int64_t counted[BAND_COUNT] = {0}, stored[BAND_COUNT] = {0};
    count_ratings(store, game, counted);
    bool has_stray_band = false;
    SqlRows rows = sql_query(store, "SELECT band, players FROM rating_bands WHERE game = $1",
                             ARGS(TEXT(game->word.id)));
    while (sql_next(&rows)) {
        int64_t band = sql_integer(&rows);
        if (band >= 0 && band < BAND_COUNT)
            stored[band] = sql_integer(&rows);
        else
            has_stray_band = true;
    }
    return !has_stray_band && memcmp(counted, stored, sizeof counted) == 0;
}

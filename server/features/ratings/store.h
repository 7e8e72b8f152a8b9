/* Ratings, their pasts, and the leaderboard. Only a rating that has moved has a row. */
#ifndef MORPION_SERVER_FEATURES_RATINGS_STORE_H
#define MORPION_SERVER_FEATURES_RATINGS_STORE_H

#include "db/records.h"
#include "db/schema.h"
#include "db/store.h"

typedef struct {
    Rating rating;
    int64_t at; /* of its last match, or 0 */
} DatedRating;

static inline Rating rating_at(DatedRating dated, int64_t now_at) {
    return rating_after_idling(dated.rating, dated.at ? now_at - dated.at : 0);
}

/* A new player's, if there is no row. */
DatedRating store_load_rating(Store *store, PlayerKey player, const Game *game);
/* A player who has left or is suspended stays off the leaderboard. Returns when it will turn
 * provisional, or 0. */
int64_t store_save_rating(Store *store, PlayerKey player, const Game *game, DatedRating dated);
/* It keeps its date and its standing, so it idles, and is settled or not, as before. */
void store_save_refunded_rating(Store *store, PlayerKey player, const Game *game, Rating rating);
/* The next key of one who has a row; or 0. */
PlayerKey store_next_rated_player(Store *store, PlayerKey after);

/* The players whose ratings turn provisional next. */
DueList store_list_unsettling(Store *store, size_t limit);
void store_unsettle_ratings(Store *store, PlayerKey player, int64_t now_at);

/* Each is for a finished match. The second stores its rule and its changes. */
void store_add_rating_point(Store *store, PlayerKey player, const MatchRecord *record,
                            Rating after);
void store_save_rating_changes(Store *store, const MatchRecord *record);

/* A rating after a match moved it, or after a refund (refunds.h). */
typedef struct {
    int64_t seq;    /* of the match; for a refund, of the last result before it */
    int64_t refund; /* its key, or 0 */
    char match[RECORD_ID_SIZE];
    DatedRating dated;
} RatingPoint;

/* Those of matches alone, the newest first. Fills at most `limit`, and returns their number. */
size_t store_list_rating_points(Store *store, PlayerKey player, const Game *game,
                                int64_t before_seq, size_t limit, RatingPoint *points);
/* The same with the refunds among them. `before` needs only its `seq` and `refund`. */
size_t store_list_rating_past(Store *store, PlayerKey player, const Game *game,
                              const RatingPoint *before, size_t limit, RatingPoint *points);

typedef struct {
    Person person;
    bool bot, is_settled;
    Tally tally;
    Rating rating;
} Leader;

/* Settled ratings first, each kind from the highest. `after` is NULL for the first page, and needs
 * only its rating, key and kind. Fills at most `limit` leaders, and returns their number. */
size_t store_list_leaders(Store *store, const Game *game, int64_t now_at, const Leader *after,
                          size_t limit, Leader *leaders);

extern const Table RATINGS, RATING_POINTS;

#endif

/* A player's rank on the leaderboard, without counting everybody above them.
 *
 * Each leaderboard is cut into bands of a few points of rating, and a table keeps how many players
 * are in each. A rank is the sum of the better bands, of which there are a few hundred at most,
 * plus those who are ahead within the player's own. Whatever writes a rating or its standing reads
 * its band first, and reports the move afterwards. */
#ifndef MORPION_SERVER_FEATURES_RATINGS_RANKS_H
#define MORPION_SERVER_FEATURES_RATINGS_RANKS_H

#include "db/records.h"
#include "db/schema.h"
#include "db/store.h"

/* A rating's part of the leaderboard. The numbers are stored. */
typedef enum { STANDING_UNRANKED, STANDING_PROVISIONAL, STANDING_SETTLED } RatingStanding;

/* The leaderboard lists the ratings below this. Releases without bounds could store any. */
#define RATING_CEILING 1e300

/* A better band has a higher number. */
enum { NO_BAND = -1 };

int ranks_load_band(Store *store, PlayerKey player, const Game *game);
/* After the player's rating was written. `band_before` is from before that. */
void ranks_follow_move(Store *store, PlayerKey player, const Game *game, int band_before);

typedef struct {
    int64_t rank; /* 0 for somebody who is not on the leaderboard */
    int64_t out_of;
} Rank;

Rank ranks_find(Store *store, PlayerKey player, const Game *game);

/* A step of a migration: fills the table from the ratings. */
void ranks_count_afresh(Store *store);
/* Whether the table agrees with the ratings. */
bool ranks_are_right(Store *store, const Game *game);

extern const Table RATING_BANDS;

#endif

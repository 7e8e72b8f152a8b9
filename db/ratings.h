/* Ratings, and the leaderboard. Only a player with a rated result has a row. */
#ifndef MORPION_DB_RATINGS_H
#define MORPION_DB_RATINGS_H

#include "db/records.h"
#include "db/store.h"

/* A new player's, if there is no row. */
Rating store_load_rating(Store *store, PlayerKey player, const Game *game);
/* A player who has left stays off the leaderboard. */
void store_save_rating(Store *store, PlayerKey player, const Game *game, Rating rating);
/* Takes a player who has left off the leaderboards. */
void store_unrank_player(Store *store, PlayerKey player);

/* Settled ratings first, each kind from the highest. `after` is NULL for the first page, and needs
 * only its rating and key. Fills at most `limit` leaders, and returns their number. */
size_t store_list_leaders(Store *store, const Game *game, const Leader *after, size_t limit,
                          Leader *leaders);

#endif

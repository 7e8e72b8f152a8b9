/* What has happened to tournaments that are over. db/news.h has the same for matches. */
#ifndef MORPION_SERVER_FEATURES_SYNC_STORE_H
#define MORPION_SERVER_FEATURES_SYNC_STORE_H

#include "db/records.h"
#include "db/store.h"

/* A tournament has only its latest number, among those of the whole site. */
void store_add_tournament_news(Store *store, int64_t tournament);
int64_t store_last_tournament_news(Store *store);
/* The key of the player's with the next number after `number`, which it advances; or 0. */
int64_t store_next_tournament_news(Store *store, PlayerKey player, int64_t *number);
/* The next key of one that the player has a part in, and is not over; or 0. */
int64_t store_next_unfinished_tournament(Store *store, PlayerKey player, int64_t after_key);
/* The next that has the player among its entrants or guests, or as its organiser; or 0. */
int64_t store_next_tournament_naming(Store *store, PlayerKey player, int64_t after_key);

#endif

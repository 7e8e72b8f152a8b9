/* What has happened to things that are over, for those who were not listening. Writers take turns,
 * so the numbers rise in the order of commits, and whoever asks for all above the last misses none.
 */
#ifndef MORPION_DB_NEWS_H
#define MORPION_DB_NEWS_H

#include "db/match_lists.h"

/* A match of the player's has ended, has changed since, or is theirs no longer. Each player's news
 * has its own numbers. */
void store_add_match_news(Store *store, PlayerKey player, int64_t match, bool is_result);
int64_t store_last_match_news(Store *store, PlayerKey player);
/* The oldest first. Each `key` is the news's number. */
void store_list_match_news(Store *store, PlayerKey player, int64_t after, size_t limit,
                           MatchList *list);

/* A tournament has only its latest number, among those of the whole site. */
void store_add_tournament_news(Store *store, int64_t tournament);
int64_t store_last_tournament_news(Store *store);
/* The key of the player's with the next number after `number`, which it advances; or 0. */
int64_t store_next_tournament_news(Store *store, PlayerKey player, int64_t *number);
/* The next key of one that the player has a part in, and is not over; or 0. */
int64_t store_next_unfinished_tournament(Store *store, PlayerKey player, int64_t after_key);

#endif

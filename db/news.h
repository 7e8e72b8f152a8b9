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

#endif

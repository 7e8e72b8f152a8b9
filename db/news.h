/* What has happened to matches that are over, for those who were not listening. Each player's news
 * has its own numbers. Writers take turns, so the numbers rise in the order of commits, and whoever
 * asks for all above the last misses none.
 *
 * The table `news` has a row for each ending, which stays: so it is also the list of a player's
 * past matches. `later_news` has at most one more for each, however often the match changes after
 * that. */
#ifndef MORPION_DB_NEWS_H
#define MORPION_DB_NEWS_H

#include "db/match_lists.h"

/* A match of the player's has ended. */
void store_add_match_news(Store *store, PlayerKey player, int64_t match, bool is_result);
/* The player has given up their seat. Their app may keep the match, so they get its later news. */
void store_add_leavers_news(Store *store, PlayerKey player, int64_t match);
/* For all who have or had a seat in it, if it is over: it now reads differently. */
void store_add_later_news(Store *store, int64_t match);
int64_t store_last_match_news(Store *store, PlayerKey player);
/* The oldest first. Each `key` is the news's number. */
void store_list_match_news(Store *store, PlayerKey player, int64_t after, size_t limit,
                           MatchList *list);

/* A match that shows somebody's name. */
typedef struct {
    int64_t place; /* in the list that it is from */
    int64_t match;
    bool is_exported; /* its exported record has that name too */
} Mention;

typedef struct {
    Mention *items; /* the caller frees it */
    size_t count;
} Mentions;

/* The next `limit` after a place: of the player's own past matches, and of their tournaments'
 * games. */
Mentions store_list_own_mentions(Store *store, PlayerKey player, int64_t after, size_t limit);
Mentions store_list_organised_mentions(Store *store, PlayerKey player, int64_t after, size_t limit);

#endif

/* The requests to annul a player's wins, and how far each has got. */
#ifndef MORPION_SERVER_FEATURES_ANNULMENTS_STORE_H
#define MORPION_SERVER_FEATURES_ANNULMENTS_STORE_H

#include "db/records.h"
#include "db/schema.h"
#include "db/store.h"

enum { SWEEP_NOTE_LENGTH = 200 }; /* in characters, of up to four bytes each */

typedef struct {
    int64_t key;
    PlayerKey player;
    PlayerKey asked_by; /* 0 for the admin */
    int64_t since_at;   /* matches that finished before this are spared */
    char note[4 * SWEEP_NOTE_LENGTH + 1];
    /* Numbers of the player's news (db/news.h): their last at the time of the request, and the
     * highest that is still to be looked at. That is 0 once the sweep has finished. */
    int64_t newest_news, next_news;
    int64_t annulled, skipped; /* matches, so far */
} Sweep;

/* The number of the player's latest news that a match has ended; or 0. It leaves out the later news
 * of past matches, to which a sweep itself adds. */
int64_t store_last_ending_news(Store *store, PlayerKey player);

/* Gives a new one its key. */
void store_save_sweep(Store *store, Sweep *sweep);
bool store_load_sweep(Store *store, int64_t key, Sweep *sweep);
/* The oldest of the player's that is under way. */
bool store_load_next_sweep(Store *store, PlayerKey player, Sweep *sweep);
/* The same, after the one with that key. */
bool store_load_later_sweep(Store *store, PlayerKey player, int64_t after_key, Sweep *sweep);
/* The key of one that is under way, and that asks for just the same; or 0. */
int64_t store_find_same_sweep(Store *store, const Sweep *like);

/* Notes that the sweep has annulled a match of this opponent. Returns whether it is the first. */
bool store_note_swept_opponent(Store *store, int64_t sweep, PlayerKey opponent);

typedef struct {
    int64_t news; /* its number */
    int64_t key;
    bool is_wanted; /* it is a rated win of the player's, recent enough, and not yet annulled */
} PastMatch;

typedef struct {
    PastMatch *items; /* the caller frees it */
    size_t count;
} PastMatches;

/* The next that the sweep has to look at, the newest first. */
PastMatches store_list_past_matches(Store *store, const Sweep *sweep, size_t limit);

extern const Schema ANNULMENTS_SCHEMA;

#endif

/* Stored reviews, and the matches on which a player may have no advice. */
#ifndef MORPION_SERVER_FEATURES_COMPUTER_STORE_H
#define MORPION_SERVER_FEATURES_COMPUTER_STORE_H

#include "db/records.h"
#include "db/schema.h"
#include "db/store.h"
#include "server/features/computer/verdicts.h"

/* Without items if there is none. One that is damaged ends early. */
Review store_load_review(Store *store, int64_t match);
/* The key of the next match that has one, or 0. */
int64_t store_next_reviewed(Store *store, int64_t after);
/* In place of any that the match has. */
void store_save_review(Store *store, int64_t match, const Review *review);

/* An active match that is rated, or a tournament's. */
typedef struct {
    char id[RECORD_ID_SIZE];
    const Game *game;
    GameOptions options;
    ClockControl clock;
    char *moves;
} SeriousMatch;

typedef struct {
    SeriousMatch *items;
    size_t count;
} SeriousMatches;

/* At most `limit` of those that the player has in that game. */
SeriousMatches store_list_serious_matches(Store *store, PlayerKey player, const Game *game,
                                          size_t limit);
void serious_matches_free(SeriousMatches *matches);

extern const Schema COMPUTER_SCHEMA;

#endif

/* The engine's opinion of each move of a finished match. */
#ifndef MORPION_SERVER_FEATURES_COMPUTER_STORE_H
#define MORPION_SERVER_FEATURES_COMPUTER_STORE_H

#include "db/records.h"
#include "db/schema.h"
#include "db/store.h"

enum { VERDICT_SCALE = 10000 };

typedef struct {
    int value, best_value; /* the mover's expected score, out of VERDICT_SCALE */
    char best_move[GAME_MOVE_TEXT_SIZE];
} Verdict;

typedef struct {
    Verdict *items; /* by ply; the caller frees it */
    int count;
} Review;

/* Without items if there is none. One that is damaged ends early. */
Review store_load_review(Store *store, int64_t match);
/* The key of the next match that has one, or 0. */
int64_t store_next_reviewed(Store *store, int64_t after);
/* The first one stands. */
void store_add_review(Store *store, int64_t match, const Review *review);

extern const Schema COMPUTER_SCHEMA;

#endif

/* The engine's opinion of each move of a finished match. */
#ifndef MORPION_DB_REVIEWS_H
#define MORPION_DB_REVIEWS_H

#include "db/records.h"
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
/* The first one stands. */
void store_add_review(Store *store, int64_t match, const Review *review);

#endif

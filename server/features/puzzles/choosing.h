/* Which puzzle a request gets, and which are to be made because of it. */
#ifndef MORPION_SERVER_FEATURES_PUZZLES_CHOOSING_H
#define MORPION_SERVER_FEATURES_PUZZLES_CHOOSING_H

#include "server/features/puzzles/making.h"

typedef enum {
    CHOSEN_NOTHING,
    CHOSEN_STAND_IN, /* the right one is on order, and this will do if that is slow */
    CHOSEN_RIGHT,
} Chosen;

typedef struct {
    Chosen chosen;
    PuzzleRecord puzzle;
    Order orders[2]; /* only those that are needed */
    int order_count;
} Choice;

void choose_daily(Store *store, const Game *game, int day, Choice *choice);
/* `after` is the id of the puzzle that was last shown, or any other text. */
void choose_next(Store *store, const Game *game, int plies, const char *after, Choice *choice);

#endif

/* The results so far. Games count in the pairs that share an opening. */
#ifndef MORPION_SERVER_ARENA_RESULTS_H
#define MORPION_SERVER_ARENA_RESULTS_H

#include "server/arena/bout.h"
#include "server/arena/seen.h"
#include "server/arena/statistics.h"

typedef struct {
    long wins, draws, losses, forfeits;
    long distinct; /* of its games */
    Pairs pairs;
    Effort effort;
} Sheet;

typedef struct {
    long games, distinct;
    long forfeits, move_limits, plies, most_plies;
    double x_points;
    Sheet *sheets; /* by player */
    Seen seen;
} Results;

void results_add_pair(Results *results, const Bout *first, const Bout *second);

static inline long sheet_games(const Sheet *sheet) {
    return sheet->wins + sheet->draws + sheet->losses;
}

/* Its pairs, shrunk to as many as its distinct games make, since a repeat tells nothing new. */
Pairs sheet_evidence(const Sheet *sheet);

#endif

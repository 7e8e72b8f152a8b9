/* Which game is next: its players, its layout and its opening. The seed alone decides. */
#ifndef MORPION_SERVER_ARENA_FIXTURES_H
#define MORPION_SERVER_ARENA_FIXTURES_H

#include "api/opening.h"
#include "server/arena/contest.h"

/* It starts with only `contest`, and `random` seeded. */
typedef struct {
    const Contest *contest;
    Random random;
    long begun, openings_used;
    int pair[2];
    MatchSettings settings;
    char drawn[DRAWN_OPENING_TEXT_SIZE];
    const char *opening;
    Seen seen; /* the caller frees it */
} Fixtures;

/* NULL after the last. */
Bout *fixtures_next(Fixtures *fixtures);

#endif

/* The games of a contest, in their order: who has which side, the layout, the opening, and the seed
 * of the computer's chance. The contest's settings alone decide them, so a run that is resumed
 * finds them again by going through them from the first. */
#ifndef MORPION_SERVER_PROGRAMS_ARENA_SCHEDULE_H
#define MORPION_SERVER_PROGRAMS_ARENA_SCHEDULE_H

#include "rules/random.h"
#include "server/programs/arena/contest.h"

typedef struct {
    const Contest *contest;
    long made;
    Random random;

    /* The pair of games that was made last. */
    int pair[2]; /* its players */
    MatchSettings settings;
    const char *opening;
    char drawn[DRAWN_OPENING_TEXT_SIZE];
    long openings_used;
    Seen openings_seen;
} Schedule;

Schedule schedule_begin(const Contest *contest);
void schedule_free(Schedule *schedule);

/* Ready to play, with the ids and names that a json program reads. The caller frees it. */
Bout *schedule_next(Schedule *schedule);

#endif

/* A tournament that owns its memory, and ways to give it results. */
#ifndef MORPION_TESTS_RULES_EVENT_H
#define MORPION_TESTS_RULES_EVENT_H

#include "rules/random.h"
#include "rules/standings.h"

typedef struct {
    Tournament tournament;
    bool *withdrawn;
    Pairing *pairings;
    int round;       /* the latest that was paired */
    Pairing *boards; /* its pairings */
    int board_count;
} Event;

/* It has room for late entrants, up to the format's limit. Only a Swiss needs `rounds`. */
Event event_new(TournamentFormat format, int entrant_count, int rounds, int games_per_pairing);
void event_free(Event *event);

/* Pairs the next round, and checks that it holds nobody twice and no result. */
void event_pair(Event *event);
/* The same, and compares it with text such as "1-3 4-2 5": seeds from 1, x first, a bye alone. */
void event_expect_round(Event *event, const char *expected);

/* Adds games to a pairing, one a letter: W, D or L for place 0, + or - if it wins or loses by
 * forfeit, and 0 if both forfeit. */
void event_score(Pairing *pairing, const char *games);
/* Adds a round without asking for a pairing, from text such as "1-3:WD 4-2:L+ 5 6h", where h
 * marks a half-point bye. */
void event_record(Event *event, const char *round);
/* Ends every pairing of the latest round, with each game drawn from those letters. */
void event_play(Event *event, const char *letters, Random *random);

/* The caller frees them. */
Standings event_standings(const Event *event);
const Standing *event_row(const Standings *standings, int seed);

#endif

/* One game of the arena. It is a match as a server has them, whose clock runs only while a player
 * thinks. */
#ifndef MORPION_SERVER_ARENA_BOUT_H
#define MORPION_SERVER_ARENA_BOUT_H

#include "common/buffer.h"
#include "server/arena/player.h"

typedef struct {
    long moves;
    double total_ms, longest_ms;
    uint64_t nodes;
} Effort;

typedef struct Bout {
    struct Bout *next;
    int players[2]; /* by side: their places in the command line */
    uint64_t seed;
    MatchRecord record;
    MoveTiming *timings;
    double *values;

    /* Once it is played. */
    bool is_done;
    Effort efforts[2];
    char failure[480]; /* how the loser failed, if it did */
    bool is_hopeless;  /* it would fail so in every game */
} Bout;

/* `number` is from 1, and `opening` is legal with the settings, whose options are complete. */
Bout *bout_new(long number, const MatchSettings *settings, const char *opening,
               const int players[2], const Player *all);
void bout_free(Bout *bout);

/* It is left unfinished by a halt. */
void bout_play(Bout *bout, Contender contenders[2]);

/* An export's line, with the engine's values. */
void bout_emit(Buffer *out, const Bout *bout);

#endif

/* One game on this machine, for the arena and the lab alike. It is a match as a server has them, so
 * the same rules judge it, and a json program reads the same lines. But its clock runs only while a
 * player thinks. */
#ifndef MORPION_SERVER_PROGRAMS_BOUT_H
#define MORPION_SERVER_PROGRAMS_BOUT_H

#include "common/buffer.h"
#include "server/programs/player.h"

typedef struct {
    long moves;
    double total_ms, longest_ms;
    uint64_t nodes;
} Effort;

typedef struct Bout {
    struct Bout *next;        /* the one that began after it */
    const Player *players[2]; /* by side, as `efforts` */
    uint64_t seed;
    MatchRecord record;
    Buffer moves; /* the record's, which owns them, with room to grow */

    /* Once it is played. */
    bool is_done;
    Effort efforts[2];
    char failure[480]; /* how the loser failed, if it did */
    bool is_hopeless;  /* it would fail so in every game */
    void *notes;       /* from malloc, for whoever examines it; they are freed with it */

    /* By ply. These come last, because they are large and so left uncleared beyond the last ply. */
    EngineCandidate choices[GAME_MAX_PLIES];
    MoveTiming timings[GAME_MAX_PLIES];
} Bout;

/* `opening` is legal with the settings, whose options are complete. */
Bout *bout_new(const MatchSettings *settings, const char *opening, const Player *x, const Player *o,
               uint64_t seed);
void bout_free(Bout *bout);

/* Plays it to its end, unless a halt comes first. `engines` are one thread's, by the players'
 * numbers. One that is needed and still NULL is allocated. */
void bout_play(Bout *bout, Engine *engines[]);

/* 2 for a win, 1 for a draw, and 0 for a loss. */
static inline int bout_half_points(const Bout *bout, Side side) {
    Side winner = bout->record.match.winner;
    return winner == SIDE_NONE ? 1 : 2 * (winner == side);
}

/* Equal for games with the same players, layout and moves. */
uint64_t bout_digest(const Bout *bout);

#endif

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

typedef struct Bout Bout;

/* How a bout has ended, if not by the game's own rules. */
typedef enum {
    BOUT_PLAYED_OUT,
    BOUT_TIMED_OUT, /* the side that was to move has lost on time, on its first move too */
    BOUT_RESIGNED,  /* its program has failed: see the record's `resign_cause` */
    BOUT_TROUBLE,   /* ours or the machine's, so there is no result */
    BOUT_CANCELLED, /* or halted; no result either */
} BoutEnding;

struct Bout {
    struct Bout *next;        /* the one that began after it */
    const Player *players[2]; /* by side, as `efforts` */
    uint64_t seed;
    MatchRecord record;
    Buffer moves; /* the record's, which owns them, with room to grow */

    /* These may be set before it is played. */
    int cancel; /* a descriptor that ends it when readable, in place of halt_event() */
    /* Called after each move, the last too, while no clock runs and no core is held. */
    void (*on_move)(void *context, const Bout *bout, const char *move, int64_t think_ms);
    void *context;

    /* Once it is played. */
    bool is_done;
    BoutEnding ending;
    char detail[PROGRAM_DETAIL_SIZE]; /* of a loss by a failure or on time; anybody may read it */
    char *logs[2]; /* by side, as from program_stop_with_log; NULL unless it has a sandbox */
    Effort efforts[2];
    char failure[480]; /* how the loser failed, if it did; or what our trouble was */
    bool is_hopeless;  /* it would fail so in every game */
    void *notes;       /* from malloc, for whoever examines it; they are freed with it */

    /* By ply. These come last, because they are large and so left uncleared beyond the last ply. */
    EngineCandidate choices[GAME_MAX_PLIES];
    MoveTiming timings[GAME_MAX_PLIES];
};

/* `opening` is legal with the settings, whose options are complete. */
Bout *bout_new(const MatchSettings *settings, const char *opening, const Player *x, const Player *o,
               uint64_t seed);
/* Makes a new bout stand for a server's match, which json programs are then shown. The texts are
 * copied, and the names are the players'. `first_move_ms` is 0 for no such limit. */
typedef struct {
    const char *id, *tournament_id; /* the second may be NULL */
    const char *player_ids[2];      /* by side */
    int round, board;
    int64_t first_move_ms;
} BoutIdentity;
void bout_identify(Bout *bout, const BoutIdentity *identity);
void bout_free(Bout *bout);

/* Plays it to its end, unless a halt comes first. `engines` are one thread's, by the players'
 * numbers. One that is needed and still NULL is allocated. After sandbox_check the computer takes a
 * core for each turn, as programs do, and is best TIMED_BY_CPU. */
void bout_play(Bout *bout, Engine *engines[]);

/* 2 for a win, 1 for a draw, and 0 for a loss. */
static inline int bout_half_points(const Bout *bout, Side side) {
    Side winner = bout->record.match.winner;
    return winner == SIDE_NONE ? 1 : 2 * (winner == side);
}

/* Equal for games with the same players, layout and moves. */
uint64_t bout_digest(const Bout *bout);

#endif

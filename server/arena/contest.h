/* A series of games. Each two players play each opening from both sides. Results count in the order
 * in which the games began, so that quick ones cannot sway a test that stops early. */
#ifndef MORPION_SERVER_ARENA_CONTEST_H
#define MORPION_SERVER_ARENA_CONTEST_H

#include "server/arena/results.h"
#include "server/features/tournaments/store/records.h"

typedef struct {
    MatchSettings settings; /* a shuffle that is still to be drawn is drawn for each opening */
    int games;              /* for each two players */
    int opening_plies, seed, jobs;
    Openings openings; /* if there are any, in place of random ones */
    Player *players;
    int player_count;
    bool has_sprt;
    Hypotheses hypotheses; /* about the first player */
    const char *out;       /* a path, or NULL */

    Results results;
} Contest;

static inline long contest_planned_games(const Contest *contest) {
    return (long)contest->games * contest->player_count * (contest->player_count - 1) / 2;
}

static inline double contest_sprt_ratio(const Contest *contest) {
    Pairs evidence = sheet_evidence(&contest->results.sheets[0]);
    return sprt_ratio(&evidence, contest->hypotheses);
}

typedef enum { CONTEST_DONE, CONTEST_INTERRUPTED, CONTEST_FAILED } ContestEnd;

/* `stop` is a descriptor that interrupts it. A failure has told the user why. No program is left.
 */
ContestEnd contest_run(Contest *contest, int stop);
void contest_free(Contest *contest);

#endif

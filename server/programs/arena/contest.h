/* What the arena is asked, and its results so far. */
#ifndef MORPION_SERVER_PROGRAMS_ARENA_CONTEST_H
#define MORPION_SERVER_PROGRAMS_ARENA_CONTEST_H

#include "api/opening.h"
#include "server/programs/arena/statistics.h"
#include "server/programs/bout.h"
#include "server/programs/seen.h"

/* One player's. */
typedef struct {
    long wins, draws, losses, forfeits;
    long distinct; /* of its games */
    Pairs pairs;
    Effort effort;
} Sheet;

typedef struct {
    MatchSettings settings; /* a shuffle that is still to be drawn is drawn for each opening */
    int games_each;         /* for each two players */
    int opening_plies, seed, jobs;
    Openings openings; /* if there are any, in place of random ones */
    Player *players;
    int player_count;
    bool has_sprt;
    Hypotheses hypotheses; /* about the first player */
    const char *out;       /* a path, or NULL */

    /* The results. */
    long games, distinct;
    long forfeits, move_limits, plies, most_plies;
    double x_points;
    Sheet *sheets; /* by player */
    Seen seen;
} Contest;

void contest_free(Contest *contest);

/* The two games that share an opening: `first`, and its `next`. */
void contest_add_pair(Contest *contest, const Bout *first);

static inline long contest_planned_games(const Contest *contest) {
    return (long)contest->games_each * contest->player_count * (contest->player_count - 1) / 2;
}

double contest_sprt_ratio(const Contest *contest);

static inline long sheet_games(const Sheet *sheet) {
    return sheet->wins + sheet->draws + sheet->losses;
}

/* Its pairs, shrunk to as many as its distinct games make, since a repeat tells nothing new. */
Pairs sheet_evidence(const Sheet *sheet);

#endif

/* What the arena is asked, and its results so far. */
#ifndef MORPION_SERVER_PROGRAMS_ARENA_CONTEST_H
#define MORPION_SERVER_PROGRAMS_ARENA_CONTEST_H

#include "api/opening.h"
#include "server/programs/arena/links.h"
#include "server/programs/arena/statistics.h"
#include "server/programs/bout.h"
#include "server/programs/building/build.h"
#include "server/programs/seen.h"

/* One player's. */
typedef struct {
    long wins, draws, losses, forfeits;
    long distinct; /* of its games */
    Pairs pairs;
    Effort effort;
    double searched_ms; /* in the games whose nodes are known, as those of a resumed run are not */
} Sheet;

/* What a player is built from. All zeroes for one that is no file. */
typedef struct {
    const char *path;
    Buffer content;

    /* sources_build sets these. */
    char sha256[RECORD_SHA256_SIZE];
    const Build *build;
} Source;

typedef struct {
    MatchSettings settings; /* a shuffle that is still to be drawn is drawn for each opening */
    int games_each;         /* for each two players */
    int opening_plies, seed, jobs;
    Openings openings; /* if there are any, in place of random ones */
    Player *players;
    Source *sources; /* by player */
    int player_count;
    bool has_sprt;
    Hypotheses hypotheses; /* about the first player */
    bool cpu_time, is_sandboxed;
    Bounds bounds;
    const char *out, *positions; /* paths, or NULL */
    bool resumes;
    char *site; /* a URL without a trailing slash, or NULL */

    /* The results. */
    long games, distinct;
    long forfeits, move_limits, plies, most_plies;
    double x_points;
    Sheet *sheets; /* by player */
    Seen seen;
    Links losses; /* with a `site`: those of contest_followed, without repeats */
} Contest;

void contest_free(Contest *contest);

/* The two games that share an opening: `first`, and its `next`. */
void contest_add_pair(Contest *contest, const Bout *first);

static inline long contest_planned_games(const Contest *contest) {
    return (long)contest->games_each * contest->player_count * (contest->player_count - 1) / 2;
}

double contest_sprt_ratio(const Contest *contest);
/* Whether it needs no more games. */
bool contest_is_decided(const Contest *contest);
/* The player whom the author most likely works on: the first program, or else the first of all. */
int contest_followed(const Contest *contest);

static inline long sheet_games(const Sheet *sheet) {
    return sheet->wins + sheet->draws + sheet->losses;
}

/* Its pairs, shrunk to as many as its distinct games make, since a repeat tells nothing new. */
Pairs sheet_evidence(const Sheet *sheet);

#endif

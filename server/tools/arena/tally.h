/* The results so far, as the first of the two players sees them. */
#ifndef MORPION_SERVER_TOOLS_ARENA_TALLY_H
#define MORPION_SERVER_TOOLS_ARENA_TALLY_H

#include "server/tools/arena/player.h"

typedef struct {
    long games, wins, draws, losses;
    long forfeits, move_limits, plies, most_plies;
    double x_points;
    double pair_points;  /* in the pair of games that is under way */
    double pair_squares; /* the sum of each finished pair's squared score */
} Tally;

extern const char TALLY_FORFEIT[]; /* a reason for GameResult */

/* `side` is the first player's, which is x and then o in each pair of games. */
void tally_add(Tally *tally, GameResult result, Side side, int plies);
void tally_show_progress(const Tally *tally, long games);
void tally_report(const Tally *tally, const Player players[2]);

#endif

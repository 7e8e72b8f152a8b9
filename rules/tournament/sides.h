/* Who starts as x, where no table says so. */
#ifndef MORPION_RULES_TOURNAMENT_SIDES_H
#define MORPION_RULES_TOURNAMENT_SIDES_H

#include "rules/tournament.h"

/* By entrant, how far their sides lean to x (above 0) or to o (below): 3 for each pairing started
 * on that side, and 1 more for the latest, which so only decides between equal balances. Pairings
 * that someone wholly forfeited do not count. The caller frees it; NULL for lack of memory. */
int *sides_leans(const Tournament *tournament);

/* Gives x to the one who leans less to it. Between equals the `higher` placed has the side that
 * both are due, and if neither is due one it alternates by `board`. */
Pairing sides_assign(const int *leans, int round, int board, int higher, int lower);

/* By entrant, a bit for each Side on which they must not start: it would be their third running, or
 * leave their sides over two apart. As sides_leans. */
unsigned char *sides_bans(const Tournament *tournament);

/* How many of the two would start on a side that they must not. */
static inline int sides_breaches(unsigned x_bans, unsigned o_bans) {
    return (int)(x_bans & 1) + (int)(o_bans >> 1 & 1);
}

#endif

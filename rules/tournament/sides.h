/* Who starts as x, where no table says so. */
#ifndef MORPION_RULES_TOURNAMENT_SIDES_H
#define MORPION_RULES_TOURNAMENT_SIDES_H

#include "rules/tournament.h"

/* The sides on which an entrant has started. Each number is above 0 for x, and below it for o.
 * Pairings that someone wholly forfeited do not count. */
typedef struct {
    int balance; /* of all their starts */
    int run;     /* how many of the latest were on one side */
    /* Three times the balance, and 1 more for the latest start, which so only decides between equal
     * balances. */
    int lean;
    /* A bit for each Side on which they should not start: it would be their third running, or leave
     * their sides over two apart. */
    unsigned bans;
} SideHistory;

/* By entrant. The caller frees it; NULL for lack of memory. */
SideHistory *sides_histories(const Tournament *tournament);

/* Gives x to the one who leans less to it. Between equals the `higher` placed has the side that
 * both are due, and if neither is due one it alternates by `board`. */
Pairing sides_assign(const SideHistory *sides, int round, int board, int higher, int lower);

/* How many of the two would start on a side that they must not. */
static inline int sides_breaches(unsigned x_bans, unsigned o_bans) {
    return (int)(x_bans & 1) + (int)(o_bans >> 1 & 1);
}

#endif

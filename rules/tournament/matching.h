/* Maximum-weight matching in a general graph, by Edmonds' blossom algorithm. */
#ifndef MORPION_RULES_TOURNAMENT_MATCHING_H
#define MORPION_RULES_TOURNAMENT_MATCHING_H

#include <stdbool.h>

#include "rules/tournament/blossoms.h" /* for MATCHING_MAX_VERTICES */

enum { MATCHING_WEIGHT_BITS = 110 };

/* Wide, so that criteria in strict order can each have bits of their own. */
typedef __int128 Weight;

/* For two different vertices, in either order. Its size is below 2^MATCHING_WEIGHT_BITS. */
typedef Weight WeighEdge(const void *graph, int a, int b);

/* Gives each of an even `count` of vertices a mate, for the greatest total weight. Any two may be
 * mates: to leave an edge out, make it light. Takes time in count^3 at worst, 2 * count^2 bytes and
 * no recursion. False for lack of memory. */
bool matching_find(int count, WeighEdge *weigh, const void *graph, int *mates);

#endif

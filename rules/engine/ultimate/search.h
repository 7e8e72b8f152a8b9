/* The alpha-beta search below the root. */
#ifndef MORPION_RULES_ENGINE_ULTIMATE_SEARCH_H
#define MORPION_RULES_ENGINE_ULTIMATE_SEARCH_H

#include "rules/engine/searcher.h"
#include "rules/engine/ultimate/network.h"
#include "rules/engine/ultimate/table.h"

/* One ply of the line under search. */
typedef struct {
    Row sum; /* seen by the side that is not to move, because it serves to score the children */
    Node node;
    unsigned dangers; /* the boards in which the side that is not to move would win at once */
} Frame;

/* A move and what is known of it, for the side that makes it. */
typedef struct {
    int16_t score;
    uint8_t move;
    bool is_exact; /* no search would change the score */
} Option;

/* The memory of ULTIMATE_SEARCHER. */
typedef struct {
    Network network;
    Frame frames[ULTIMATE_CELLS + 3];
    Lines lines;
    bool is_ready;
    bool is_stopped;
    const SearchLimits *limits;
    uint64_t nodes;
    uint64_t next_check; /* the count of nodes at which to look at the limits */
    uint64_t guesses;    /* how many evaluations the result so far rests on */
    Entry table[TABLE_SIZE];
} Search;

/* Forgets everything and takes a network in the stored form. A search of zeroed memory does this
 * with ULTIMATE_WEIGHTS. */
void ultimate_search_init(Search *search, const char *weights);

/* Makes the position the root, and returns its frame. */
Frame *ultimate_search_begin(Search *search, const UltimatePosition *position);

/* The move's score without a search. */
Option ultimate_search_glance(Search *search, Frame *frame, GameMove move);

/* The score of the frame's move of that rank, counted from 0, when the frame is searched to
 * `depth`. Outside the window it is only a bound, and once the search is stopped it means nothing.
 */
int ultimate_search_move(Search *search, Frame *frame, Option option, int rank, int depth,
                         int alpha, int beta);

#endif

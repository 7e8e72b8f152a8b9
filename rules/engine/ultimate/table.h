/* Scores, and the transposition table that remembers them. */
#ifndef MORPION_RULES_ENGINE_ULTIMATE_TABLE_H
#define MORPION_RULES_ENGINE_ULTIMATE_TABLE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    SCORE_WIN = 30000, /* less the plies from the root to the end */
    SCORE_PROVEN = SCORE_WIN - 100,
    SCORE_INFINITE = SCORE_WIN + 1,
    DEPTH_SOLVED = 63, /* the score rests on no evaluation, so it holds at any depth */
    TABLE_SIZE = 1 << 19,
};

typedef enum { BOUND_NONE, BOUND_LOWER, BOUND_UPPER, BOUND_EXACT } Bound;

typedef struct {
    uint32_t check;
    int16_t score; /* a proven one counts its plies from this position */
    uint8_t move;
    unsigned depth : 6;
    unsigned bound : 2;
} Entry;

static inline bool score_is_proven(int score) {
    return score >= SCORE_PROVEN || score <= -SCORE_PROVEN;
}

/* The same score, counted from `plies` further on. */
static inline int score_advance(int score, int plies) {
    if (!score_is_proven(score))
        return score;
    return score > 0 ? score + plies : score - plies;
}

static inline uint32_t entry_check(uint64_t hash) {
    return (uint32_t)(hash >> 32);
}

static inline bool entry_matches(Entry entry, uint64_t hash) {
    return entry.check == entry_check(hash) && entry.bound != BOUND_NONE;
}

static inline bool bound_settles(Bound bound, int score, int alpha, int beta) {
    return bound == BOUND_EXACT || (bound == BOUND_LOWER ? score >= beta : score <= alpha);
}

#endif

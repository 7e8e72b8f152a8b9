/* A small seeded generator, so that the library needs no source of randomness of its own.
 * It is not cryptographic. */
#ifndef MORPION_RULES_RANDOM_H
#define MORPION_RULES_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state; /* any value is a good seed */
} Random;

/* SplitMix64. */
static inline uint64_t random_next(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* From 0 to bound - 1. The bias is below bound / 2^32. */
static inline uint32_t random_below(Random *random, uint32_t bound) {
    return (uint32_t)(((random_next(random) >> 32) * bound) >> 32);
}

/* The same as an OptionsDraw, whose context is a Random. */
static inline uint32_t random_draw(void *random, uint32_t bound) {
    return random_below(random, bound);
}

#endif

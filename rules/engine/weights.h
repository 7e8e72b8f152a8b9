/* What both games' networks share: their scales, and how their weights are stored. */
#ifndef MORPION_RULES_ENGINE_WEIGHTS_H
#define MORPION_RULES_ENGINE_WEIGHTS_H

#include <stdint.h>

enum {
    /* What stands for 1: in a unit, in a head's weight, and in a score, which is a logit. */
    UNIT_ONE = 256,
    HEAD_ONE = 64,
    SCORE_ONE = 256,
    OUTPUT_PER_SCORE = UNIT_ONE * UNIT_ONE * HEAD_ONE / SCORE_ONE,
    HEAD_WEIGHT_MAX = INT16_MAX / UNIT_ONE, /* so that a unit times its weight fits 16 bits */
    NETWORK_SCORE_MAX = 12 * SCORE_ONE,

    /* The stored form: two digits of base 64 for a weight, offset by half their range. */
    WEIGHT_DIGIT_ZERO = '0',
    WEIGHT_BASE = 64,
    WEIGHT_OFFSET = WEIGHT_BASE * WEIGHT_BASE / 2,
};

/* Reads `count` weights, and returns the text that follows them. */
static inline const char *weights_read(const char *text, int16_t *weights, int count) {
    for (int i = 0; i < count; i++, text += 2) {
        int stored = (text[0] - WEIGHT_DIGIT_ZERO) * WEIGHT_BASE + text[1] - WEIGHT_DIGIT_ZERO;
        weights[i] = (int16_t)(stored - WEIGHT_OFFSET);
    }
    return text;
}

/* A unit's part in the output: its sum, clipped to between 0 and 1 and squared, by its weight. */
static inline int32_t weights_unit_output(int16_t sum, int16_t weight) {
    int16_t level = sum < 0 ? 0 : sum;
    level = level > UNIT_ONE ? UNIT_ONE : level;
    return (int16_t)(level * weight) * level;
}

static inline int weights_score(int32_t output, int bias) {
    int score = output / OUTPUT_PER_SCORE + bias;
    score = score < NETWORK_SCORE_MAX ? score : NETWORK_SCORE_MAX;
    return score > -NETWORK_SCORE_MAX ? score : -NETWORK_SCORE_MAX;
}

#endif

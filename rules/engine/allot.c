/* How long the computer thinks. */
#include "rules/engine/engine.h"

enum {
    MOVE_COST_MS = 5, /* what the clock loses on a move's way to the store */
    MARGIN_MS = 20,   /* for a slow commit or a busy processor */
    /* A game may be long, so the cost of this many moves is set aside first, */
    RESERVED_MOVES = 100,
    /* and a move takes only one such share of the rest. */
    SHARES = 25,
};

static int64_t smaller(int64_t first, int64_t second) {
    return first < second ? first : second;
}

static int64_t at_least_zero(int64_t number) {
    return number > 0 ? number : 0;
}

/* On an ordinary machine a level's node limit comes first. */
int64_t engine_level_time_ms(int level) {
    static const int64_t TIMES_MS[ENGINE_LEVELS] = {40, 40, 40, 40, 100, 250, 500, 1000};
    return TIMES_MS[level - 1];
}

int64_t engine_allot_ms(int level, int64_t left_ms, int64_t increment_ms) {
    int64_t gain_ms = increment_ms - MOVE_COST_MS;
    int64_t spare_ms = at_least_zero(left_ms - RESERVED_MOVES * at_least_zero(-gain_ms));
    int64_t share_ms = spare_ms / SHARES + at_least_zero(gain_ms);
    int64_t safe_ms = at_least_zero(left_ms - MARGIN_MS) / 2;
    return smaller(smaller(share_ms, safe_ms), engine_level_time_ms(level));
}

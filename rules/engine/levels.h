/* What each level of the computer may spend, and how much it leaves to chance. */
#ifndef MORPION_RULES_ENGINE_LEVELS_H
#define MORPION_RULES_ENGINE_LEVELS_H

#include "rules/engine/searcher.h"

typedef struct {
    int max_depth; /* 0 for no limit, as is the next */
    uint64_t max_nodes;
    /* A move that is worse by this much expected score is played e times less often. With 0, the
     * best move is always played. */
    double temperature;
} Level;

/* The first level that always plays a win it has proven. */
enum { LEVELS_FIRST_TO_TAKE_WINS = 3 };

/* How the computer plays one game. */
typedef struct {
    const Searcher *searcher; /* NULL for the generic search */
    Level levels[ENGINE_LEVELS];
    /* While this holds, no level is colder than `opening_temperature`. May be NULL. */
    bool (*is_opening)(const GameState *state);
    double opening_temperature;
    int plain_levels; /* how many of the lowest use the plain estimate */
} PlayStyle;

/* Each game with a searcher, then one entry for all other games. */
extern const PlayStyle PLAY_STYLES[];

#endif

#include "rules/game.h"

#include <string.h>

const char *side_name(Side side) {
    if (side == SIDE_NONE)
        return NULL;
    return side == SIDE_X ? "x" : "o";
}

const char *game_name_rule(const Game *game, const char *reason) {
    for (const GameRule *rule = game->rules; rule && rule->id; rule++)
        if (strstr(reason, rule->phrase))
            return rule->id;
    return NULL;
}

#include "rules/game.h"

#include <string.h>

#include "rules/games/text.h"

const char *side_name(Side side) {
    if (side == SIDE_NONE)
        return NULL;
    return side == SIDE_X ? "x" : "o";
}

bool game_word_matches(const GameWord *word, const char *text) {
    char folded[TEXT_FOLDED_SIZE];
    if (!text_fold(text, folded))
        return false;
    for (size_t i = 0; i < sizeof word->aliases / sizeof *word->aliases; i++)
        if (word->aliases[i] && strcmp(word->aliases[i], folded) == 0)
            return true;
    return strcmp(word->id, folded) == 0;
}

const char *game_name_rule(const Game *game, const char *reason) {
    for (const GameRule *rule = game->rules; rule && rule->id; rule++)
        if (strstr(reason, rule->phrase))
            return rule->id;
    return NULL;
}

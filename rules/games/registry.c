#include "rules/game.h"

#include "rules/games/tempest.h"
#include "rules/games/ultimate.h"

static const Game *const GAMES[] = {&ULTIMATE_GAME, &TEMPEST_GAME};

int game_count(void) {
    return (int)(sizeof GAMES / sizeof GAMES[0]);
}

const Game *game_at(int index) {
    return GAMES[index];
}

const Game *game_find(const char *name) {
    for (int i = 0; i < game_count(); i++)
        if (game_word_matches(&GAMES[i]->word, name))
            return GAMES[i];
    return NULL;
}

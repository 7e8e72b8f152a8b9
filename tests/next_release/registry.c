/* Stands in for rules/games/registry.c. NOVELTY says what is new: a `game`, an `option`, a `choice`
 * or a `range`. None of them needs a migration. */
#include <stdlib.h>
#include <string.h>

#include "rules/games/tempest.h"
#include "rules/games/ultimate.h"

static Game games[3];
static int count = 2;

/* Gives the game a list of options that can be changed, with room for one more. */
static GameOption *own_options(Game *game) {
    static GameOption options[GAME_OPTION_SLOTS];
    memcpy(options, game->options, (size_t)game->option_count * sizeof *options);
    game->options = options;
    return options;
}

static GameOption *first_of_kind(GameOption *option, GameOptionKind kind) {
    while (option->kind != kind)
        option++;
    return option;
}

static void add_choice(GameOption *option) {
    static GameWord words[GAME_OPTION_SLOTS];
    memcpy(words, option->words, (size_t)option->word_count * sizeof *words);
    words[option->word_count++] = (GameWord){"novel"};
    option->words = words;
}

__attribute__((constructor)) static void add_novelty(void) {
    const char *novelty = getenv("NOVELTY");
    Game *ultimate = &games[0], *tempest = &games[1];
    *ultimate = games[2] = ULTIMATE_GAME;
    *tempest = TEMPEST_GAME;
    games[2].word = (GameWord){"novel"};
    if (!novelty || strcmp(novelty, "game") == 0) {
        count++;
    } else if (strcmp(novelty, "option") == 0) {
        GameOption *options = own_options(ultimate);
        options[ultimate->option_count++] =
            (GameOption){"novel", "", OPTION_NUMBER, GAME_OPTION_SLOTS - 1, .max = 9};
    } else if (strcmp(novelty, "choice") == 0) {
        add_choice(first_of_kind(own_options(ultimate), OPTION_CHOICE));
    } else {
        first_of_kind(own_options(tempest), OPTION_NUMBER)->min--;
    }
}

int game_count(void) {
    return count;
}

const Game *game_at(int index) {
    return &games[index];
}

const Game *game_find(const char *name) {
    const Game *game = games;
    while (game < games + count && !game_word_matches(&game->word, name))
        game++;
    return game < games + count ? game : NULL;
}

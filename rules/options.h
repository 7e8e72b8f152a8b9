/* A game's options as values: defaults, shuffles, and a stable text form. */
#ifndef MORPION_RULES_OPTIONS_H
#define MORPION_RULES_OPTIONS_H

#include "rules/game.h"

enum {
    OPTIONS_UNSHUFFLED = -1, /* in every slot of a shuffle that nobody has chosen or drawn yet */
    OPTIONS_TEXT_SIZE = 256,
};

/* Returns a fair number from 0 to bound - 1. */
typedef uint32_t (*OptionsDraw)(void *context, uint32_t bound);

/* Every option at its default, and every shuffle still to be drawn. */
GameOptions options_default(const Game *game);

/* Whether the option is a shuffle that is still to be drawn. */
bool options_is_unshuffled(const GameOption *option, const GameOptions *options);

/* Whether any shuffle has its order already. */
bool options_fix_a_shuffle(const Game *game, const GameOptions *options);

/* The game's first option of that kind, or NULL. */
const GameOption *options_find_kind(const Game *game, GameOptionKind kind);

/* The word that a map gives for a key, which by default is the key itself. */
int options_mapped(const GameOption *option, const GameOptions *options, int key);
void options_map(const GameOption *option, GameOptions *options, int key, int word);

bool options_is_default(const GameOption *option, const GameOptions *options);

/* The first option that makes it a variant, or NULL for the printed game. */
const GameOption *options_find_variant(const Game *game, const GameOptions *options);

/* Draws each shuffle that is still to be drawn. */
void options_complete(const Game *game, GameOptions *options, OptionsDraw draw, void *context);

/* The index of the option's word that `text` names (see game_word_matches), or -1. */
int options_find_word(const GameOption *option, const char *text);

/* As "tiles=veil,fate,... max_plies=1000", leaving out shuffles that are still to be drawn, and
 * variants' defaults. A map is its changes, as "mirror:fate,veil:blank". More than five might not
 * fit, and then it is every key's word in order.
 * Equal options give equal text, and the form is stable, so it can be stored. */
void options_format(const Game *game, const GameOptions *options, char text[OPTIONS_TEXT_SIZE]);

/* Reads what options_format wrote; an option that is left out has its default. False for
 * anything else, values out of range included. */
bool options_parse(const Game *game, const char *text, GameOptions *options);

#endif

/* Ultimate's moves and positions as text. The contracts are those of Game's members. */
#ifndef MORPION_RULES_GAMES_ULTIMATE_TEXT_H
#define MORPION_RULES_GAMES_ULTIMATE_TEXT_H

#include "rules/game.h"

bool ultimate_parse_move(const GameState *state, const char *text, GameMove *move,
                         char reason[GAME_REASON_SIZE]);
size_t ultimate_format_move(GameMove move, char text[GAME_MOVE_TEXT_SIZE]);
void ultimate_describe(const GameState *state, StateWriter *writer);
void ultimate_draw(const GameState *state, char drawing[GAME_DRAWING_SIZE]);

#endif

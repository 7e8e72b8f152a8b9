/* Tempest's moves (tempest_notation.c) and positions (tempest_view.c) as text. The contracts are
 * those of Game's members. */
#ifndef MORPION_RULES_GAMES_TEMPEST_TEXT_H
#define MORPION_RULES_GAMES_TEMPEST_TEXT_H

#include "rules/game.h"

bool tempest_parse_move(const GameState *state, const char *text, GameMove *move,
                        char reason[GAME_REASON_SIZE]);
size_t tempest_format_move(GameMove move, char text[GAME_MOVE_TEXT_SIZE]);
void tempest_describe(const GameState *state, StateWriter *writer);
void tempest_draw(const GameState *state, char drawing[GAME_DRAWING_SIZE]);

/* Names a square, TEMPEST_LEFT or TEMPEST_RIGHT. */
const char *tempest_name_part(int part);

#endif

/* Tempest positions from drawings. A drawing gives nine squares in reading order, each a pawn
 * (x, o, n or a dot) and perhaps a tile, which is in brackets when face down:
 *
 *     "x veil | o      | .          |"
 *     "x      | n      | . (mirror) |"
 *     "o      | x      | o          |"
 *
 * A square that names no tile holds a `conversion`, which moves nothing and asks for no choice.
 * `veil=fate` is a veil that acts as fate. */
#ifndef MORPION_TESTS_RULES_TEMPEST_BOARD_H
#define MORPION_TESTS_RULES_TEMPEST_BOARD_H

#include "tests/rules/table.h"

/* No points yet. The side to move follows from `ply`, the number of plies played. */
Table tempest_board_set_up(int ply, const char *drawing);

void tempest_board_set_score(Table *table, int x, int o);
void tempest_board_set_max_plies(Table *table, int max_plies);
/* They count from now. */
void tempest_board_set_max_quiet_plies(Table *table, int max_quiet_plies);
void tempest_board_set_points(Table *table, int points);

/* Compares pawns, tiles and faces. */
void tempest_board_expect(const Table *table, const char *drawing);

void tempest_board_expect_score(const Table *table, int x, int o);

/* Plies at which all pawns are placed. */
enum { X_TO_MOVE = 20, O_TO_MOVE = 21 };

#endif

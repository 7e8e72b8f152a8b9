/* A game on the table, driven through the game interface as a player would. Each function fails
 * the test when its expectation is not met. */
#ifndef MORPION_TESTS_RULES_TABLE_H
#define MORPION_TESTS_RULES_TABLE_H

#include <jansson.h>

#include "rules/game.h"

#define TABLE_LAYOUT_A                                                                             \
    "tiles=translation,elevator,gravity,mirror,veil,fate,satellite,conversion,ellipsis"

typedef struct {
    const Game *game;
    GameState state;
} Table;

/* `options` is in the form of options_format. */
Table table_start(const char *game_name, const char *options);

/* Plays moves that are separated by spaces. */
void table_play(Table *table, const char *moves);

int table_count_moves(const Table *table);

/* The caller owns the result. */
json_t *table_describe(const Table *table);

/* The legal moves that begin with `prefix`, in the game's order, separated by spaces. */
void table_expect_moves(const Table *table, const char *prefix, const char *expected);

/* That `text` is accepted, and stands for the move written `canonical`. */
void table_expect_reading(const Table *table, const char *text, const char *canonical);

void table_expect_refusal(const Table *table, const char *text, const char *expected);

/* One member of the description, as compact JSON with ' in place of ". */
void table_expect_member(const Table *table, const char *name, const char *expected);

void table_expect_drawing(const Table *table, const char *expected);

/* That the game is over, so that it also offers and accepts no move. */
void table_expect_end(const Table *table, const char *reason, Side winner);

void table_expect_live(const Table *table);

#endif

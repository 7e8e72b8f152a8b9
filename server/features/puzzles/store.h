/* The table of puzzles. */
#ifndef MORPION_SERVER_FEATURES_PUZZLES_STORE_H
#define MORPION_SERVER_FEATURES_PUZZLES_STORE_H

#include "db/schema.h"
#include "server/features/puzzles/record.h"

extern const Schema PUZZLES_SCHEMA;

bool store_load_puzzle(Store *store, const char *id, PuzzleRecord *record);
bool store_load_puzzle_at(Store *store, Slot slot, PuzzleRecord *record);
bool store_has_puzzle_at(Store *store, Slot slot);
/* The highest place that is filled on the slot's shelf, or -1. */
int store_last_puzzle_place(Store *store, Slot slot);
/* Unless its slot is filled already. */
void store_add_puzzle(Store *store, const PuzzleRecord *record);

/* `is_readable` is false for a row that has a value out of range. */
void store_visit_puzzles(Store *store,
                         void (*visit)(void *context, const PuzzleRecord *record, bool is_readable),
                         void *context);

#endif

/* A puzzle as it is stored, in which moves are texts. */
#ifndef MORPION_SERVER_FEATURES_PUZZLES_RECORD_H
#define MORPION_SERVER_FEATURES_PUZZLES_RECORD_H

#include "db/records.h"
#include "rules/engine/puzzle_finder.h"

enum {
    DAILY_SHELF = 0, /* any other shelf's number is the plies of its puzzles */
    SHELF_PLACES = 500,
    DAY_MS = 24 * 3600 * 1000,
};

typedef struct {
    const Game *game;
    int shelf;
    int place; /* from 0; on the daily shelf, the day since 1970 */
} Slot;

typedef struct {
    Slot slot;
    char id[RECORD_ID_SIZE];
    GameOptions options;
    int plies;
    /* Both have moves separated by spaces. The lines follow one another. */
    char moves[PUZZLE_MAX_MOVES * GAME_MOVE_TEXT_SIZE];
    char lines[PUZZLE_MAX_LINES * PUZZLE_MAX_PLIES * GAME_MOVE_TEXT_SIZE];
} PuzzleRecord;

void puzzle_record_fill(PuzzleRecord *record, Slot slot, const FoundPuzzle *found);

/* The id is a digest of all the rest, so it also shows whether any of that has changed. */
void puzzle_record_work_out_id(const PuzzleRecord *record, char id[RECORD_ID_SIZE]);

/* Gives the position that the solver sees, and the solution. False if the record is damaged: a move
 * is not legal, or a line does not end in the solver's win. */
bool puzzle_record_replay(const PuzzleRecord *record, Match *position, PuzzleSolution *solution);

/* Writes `count` moves as they are stored. There must be room for each at its longest. */
void puzzle_format_moves(const Game *game, const GameMove *moves, int count, char *text);

#endif

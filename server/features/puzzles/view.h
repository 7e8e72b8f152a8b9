/* Puzzles on the wire. */
#ifndef MORPION_SERVER_FEATURES_PUZZLES_VIEW_H
#define MORPION_SERVER_FEATURES_PUZZLES_VIEW_H

#include "common/buffer.h"
#include "server/features/puzzles/record.h"

void puzzle_emit(Buffer *out, const PuzzleRecord *record);
void puzzle_emit_solution(Buffer *out, const Game *game, const PuzzleSolution *solution);
/* `reply` counts only with PUZZLE_CONTINUE. */
void puzzle_emit_verdict(Buffer *out, const Game *game, PuzzleStatus status, GameMove reply);

#endif

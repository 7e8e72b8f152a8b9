/* The lines of JSON that the arena's files hold. */
#ifndef MORPION_SERVER_PROGRAMS_ARENA_LINES_H
#define MORPION_SERVER_PROGRAMS_ARENA_LINES_H

#include "server/programs/arena/contest.h"

/* For --out: an export's record, with the computer's `values`. Its `run` has those of the contest's
 * settings that a game does not show, so that --resume can tell its own file. */
void lines_add_game(Buffer *out, const Contest *contest, const Bout *bout);
/* For --positions: one for each move. They hold nothing that the game's line does not. */
void lines_add_positions(Buffer *out, const Bout *bout);

#endif

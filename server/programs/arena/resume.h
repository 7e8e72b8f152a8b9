/* --resume: counts the games that --out holds as if they had just been played.
 *
 * The schedule makes each game again, and the file's line must begin as that game does: the same
 * settings, players, layout and opening. Its moves and result are then copied into the game. Only
 * whole pairs count. What follows the last, such as a line that a kill has torn, is played again.
 *
 * --positions is never read. It is written again from those games, so it agrees with --out wherever
 * either was cut off. */
#ifndef MORPION_SERVER_PROGRAMS_ARENA_RESUME_H
#define MORPION_SERVER_PROGRAMS_ARENA_RESUME_H

#include "server/programs/arena/output.h"
#include "server/programs/arena/schedule.h"

/* Leaves the schedule at the first game that is still to play, and `games` ready to take it. False
 * has told the user why. A file that is refused is left as it was, and so is `positions`. */
bool resume_contest(Contest *contest, Schedule *schedule, Output *games, Output *positions);

#endif

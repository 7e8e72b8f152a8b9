/* `morpion arena`: plays programs and the computer against one another on this machine, and says
 * who is stronger.
 *
 * Moving first, or a lucky opening, can be worth more than the difference between two players. So
 * games come in pairs: the same opening twice, with the sides swapped. Every two players play a
 * pair from one opening before the next is drawn. The seed alone decides the openings, the layouts
 * and the computer's chance.
 *
 * sources.c builds the players that are files. schedule.c makes the games, and ../workers.h plays
 * them and hands them back in order. contest.c adds each pair to the results, statistics.c says
 * what those prove, and report.c prints it. The run ends after the planned games, once a sequential
 * test (SPRT) is decided, or as soon as a program turns out never to be able to play.
 *
 * lines.c words what --out and --positions hold, output.c writes it, and resume.c reads --out back.
 * Those files may hold the results of a long run, which a mistyped command must not destroy. So
 * games are kept in memory until every player has shown that it can play. */
#ifndef MORPION_SERVER_PROGRAMS_ARENA_ARENA_H
#define MORPION_SERVER_PROGRAMS_ARENA_ARENA_H

#include "server/programs/arena/contest.h"

/* Comes after halt_prepare and guard_start. Returns the exit status, which after a halt is
 * EXIT_INTERRUPTED. A failure has told the user why. No program is left. */
int arena_run(Contest *contest);

#endif

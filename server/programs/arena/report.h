/* What the arena writes: results on standard output, and the rest on standard error. */
#ifndef MORPION_SERVER_PROGRAMS_ARENA_REPORT_H
#define MORPION_SERVER_PROGRAMS_ARENA_REPORT_H

#include "server/programs/arena/contest.h"
#include "server/programs/workers.h"

__attribute__((format(printf, 1, 2))) void report_trouble(const char *format, ...);
/* If the game has one. Only a player's first few are told. */
void report_failure(const Contest *contest, const Bout *bout);
/* After each pair of games. */
void report_progress(const Contest *contest, Workers *workers);
void report_results(const Contest *contest, bool as_json);

#endif

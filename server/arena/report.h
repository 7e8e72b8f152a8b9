/* What the arena prints: results on standard output, and the rest on standard error. */
#ifndef MORPION_SERVER_ARENA_REPORT_H
#define MORPION_SERVER_ARENA_REPORT_H

#include "server/arena/contest.h"

/* If the game has one. Only a player's first few are told. */
void report_failure(const Contest *contest, const Bout *bout);
/* After each pair of games. */
void report_progress(const Contest *contest);
void report_results(const Contest *contest, bool as_json);

#endif

/* Building those of a contest's players that are files, as a host would. */
#ifndef MORPION_SERVER_PROGRAMS_ARENA_SOURCES_H
#define MORPION_SERVER_PROGRAMS_ARENA_SOURCES_H

#include "server/programs/arena/contest.h"
#include "server/programs/building/building.h"

/* Gives each its launch, which lasts until sources_release. Comes after halt_prepare and
 * guard_start. Returns an exit status; a failure has told the user why. */
int sources_build(Contest *contest, Builder *builder);
void sources_release(Contest *contest, Builder *builder);

#endif

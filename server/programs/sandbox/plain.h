/* Starting a launch that has no sandbox. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_PLAIN_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_PLAIN_H

#include <sys/types.h>

#include "server/programs/sandbox/sandbox.h"

/* As guard_spawn, with its three standard streams. */
int plain_spawn(pid_t *pid, const Launch *launch, const int streams[3]);

#endif

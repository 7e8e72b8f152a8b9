/* The flags of the commands that run other people's programs in the sandbox. */
#ifndef MORPION_SERVER_COMMANDS_BOUNDS_FLAGS_H
#define MORPION_SERVER_COMMANDS_BOUNDS_FLAGS_H

#include "server/commands/command.h"
#include "server/programs/sandbox/sandbox.h"

#define MEMORY_FLAG                                                                                \
    { "memory-mb", "N", "the memory that a program may use, with all that it starts", "512" }
#define PROCESSES_FLAG                                                                             \
    { "processes", "N", "the processes and threads that a program may have", "64" }

/* False has told the user why. */
bool bounds_flags_read(const Arguments *arguments, Bounds *bounds);

#endif

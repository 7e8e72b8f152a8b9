#include "server/commands/bounds_flags.h"

enum { LEAST_MEMORY_MB = 16, MOST_MEMORY_MB = 1 << 20, MOST_PROCESSES = 4096 };

bool bounds_flags_read(const Arguments *arguments, Bounds *bounds) {
    *bounds = DEFAULT_BOUNDS;
    return argument_number(arguments, "memory-mb", LEAST_MEMORY_MB, MOST_MEMORY_MB,
                           &bounds->memory_mb) &&
           argument_number(arguments, "processes", 1, MOST_PROCESSES, &bounds->processes);
}

/* Starting a process that gets nothing of ours by accident. */
#ifndef MORPION_SERVER_PROGRAMS_SPAWN_H
#define MORPION_SERVER_PROGRAMS_SPAWN_H

#include <sys/types.h>

/* The process gets a process group of its own, default signal handling, and our environment without
 * its secrets. `descriptors` become its 0, 1, 2 and so on, and it has no others. `words` end with
 * NULL. Returns 0 or an errno. */
int spawn(pid_t *pid, const char *path, char *const words[], const int descriptors[], int count);

#endif

/* Starting a process that gets nothing of ours by accident, and ending it with nothing left over.
 */
#ifndef MORPION_SERVER_PROGRAMS_PROCESS_H
#define MORPION_SERVER_PROGRAMS_PROCESS_H

#include <sys/types.h>

/* The process gets a process group of its own, default signal handling, and our environment without
 * its secrets. `descriptors` become its 0, 1, 2 and so on, and it has no others. `words` end with
 * NULL. Returns 0 or an errno. */
int process_spawn(pid_t *pid, const char *path, char *const words[], const int descriptors[],
                  int count);

/* Kills it, its descendants, and the process groups that they lead. Its own group is not enough,
 * because commands such as `timeout` leave that. */
void process_kill_family(pid_t eldest);

#endif

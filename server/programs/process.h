/* Starting a process that gets nothing of ours by accident, and ending it with nothing left over.
 */
#ifndef MORPION_SERVER_PROGRAMS_PROCESS_H
#define MORPION_SERVER_PROGRAMS_PROCESS_H

#include <signal.h>
#include <stdbool.h>
#include <sys/types.h>

/* The process gets a process group of its own, default signal handling, and our environment without
 * its secrets. `descriptors` become its 0, 1, 2 and so on, and it has no others. `words` end with
 * NULL. Returns 0 or an errno. */
int process_spawn(pid_t *pid, const char *path, char *const words[], const int descriptors[],
                  int count);

/* Leaves it unreaped, so that its id stays its own. */
bool process_has_ended(pid_t pid, siginfo_t *end);

typedef struct {
    char text[48];
} Ending;

/* As "exited with status 1". `process_ending(...).text` lasts until the end of the statement. */
Ending process_ending(bool is_signal, int number);

/* Kills it, its descendants, and the process groups that they lead. Its own group is not enough,
 * because commands such as `timeout` leave that. */
void process_kill_family(pid_t eldest);

#endif

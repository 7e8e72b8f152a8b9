/* A second process, which kills the programs if this one dies without doing so, as by SIGKILL.
 *
 * It reads a pipe, on which a line `ID` says that a program has started, and `-ID` that it is gone.
 * The system closes our end however we die, and the guard then kills those that are left.
 * PR_SET_PDEATHSIG would not do: it does not reach a program's children. */
#ifndef MORPION_SERVER_PROGRAMS_GUARD_H
#define MORPION_SERVER_PROGRAMS_GUARD_H

#include <sys/types.h>

/* By this name, our own executable is the guard. So killing "morpion" by name spares it. */
#define GUARD_NAME "program-guard"

/* As with thread_start, a failure ends the process. */
void guard_start(void);
void guard_stop(void);

int guard_pipe(void);
/* Runs a shell command under the guard, as process_spawn does. `arguments` are its $1, $2 and so
 * on, and end with NULL. Descriptor 3 must be guard_pipe(), and is closed before the command. */
int guard_spawn(pid_t *pid, const char *script, char *const arguments[], const int descriptors[],
                int count);
/* Waits for the end of such a process, and takes it off the guard's list. */
void guard_reap(pid_t pid);

/* What the guard itself runs. Returns its exit status. */
int guard_main(void);

#endif

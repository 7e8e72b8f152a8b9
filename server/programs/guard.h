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

/* Shell commands with which a program tells of itself, given guard_pipe() as its descriptor 3. If
 * we did that for it, we could die in between. Without a guard, it starts all the same. */
#define GUARD_ENROL "trap '' PIPE; echo $$ >&3 2>&-; trap - PIPE; exec 3>&-; "

/* As with thread_start, a failure ends the process. */
void guard_start(void);
void guard_stop(void);

int guard_pipe(void);
void guard_forget(pid_t program);

/* What the guard itself runs. Returns its exit status. */
int guard_main(void);

#endif

/* Starting the program, with its limits and its filter of system calls. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_KEEPER_CHILD_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_KEEPER_CHILD_H

#include <sys/types.h>

#include "server/programs/sandbox/sandbox.h"

typedef struct {
    pid_t id;   /* also of the process group, which none of its family can leave */
    int output; /* -1 for a build, whose output goes with its errors */
    int errors;
    int complaints; /* for child_failure */
} Child;

/* Leaves it stopped just before it becomes the program. Returns 0 or an errno. */
int child_start(Child *child, char *const words[], const Bounds *bounds, bool is_build);

/* Once it has ended: the errno with which the machine kept it from becoming the program, or 0. */
int child_failure(const Child *child);

#endif

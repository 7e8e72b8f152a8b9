/* Child processes. Each runs in the scratch directory, and dies with the test at the latest. */
#ifndef MORPION_TESTS_PROCESS_H
#define MORPION_TESTS_PROCESS_H

#include "tests/support/scope.h"

#include <sys/types.h>

/* A NULL-terminated list of strings. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const char *command; /* for messages */
    pid_t pid;
    bool ended;
    int status; /* once ended: the exit status, or 128 plus the signal */
    const char *out_path, *err_path;
    const char *out, *err; /* what it printed, once ended */
} Process;

/* `arguments[0]` is looked up on PATH. `environment` ("NAME=value" words, or NULL) is laid over the
 * test's own, from which MORPION_ variables are left out. */
Process *process_start(const char *const arguments[], const char *const environment[]);
/* These two fail the test if the process has ended with a sanitizer's report. */
bool process_has_ended(Process *process);
Process *process_wait(Process *process);
/* Waits for a whole line of standard output that starts with `prefix`, and returns its rest. */
const char *process_await_line(Process *process, const char *prefix);

/* Waits for the process, and returns it. */
#define expect_exit(process, status) expect_exit_at(HERE, process, status)
Process *expect_exit_at(Place place, Process *process, int status);

#endif

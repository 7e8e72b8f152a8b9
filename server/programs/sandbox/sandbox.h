/* Running other people's code: in bubblewrap, within bounds, and on a core of its own.
 * docs/sandbox.md says what such a program may do. This file runs builds, and program.h plays. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_SANDBOX_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_SANDBOX_H

#include <stdbool.h>
#include <stdint.h>

#include "common/buffer.h"

/* Where a program in the sandbox finds its folder. */
#define SANDBOX_FOLDER "/program"

enum { SANDBOX_WHY_SIZE = 512, SANDBOX_LOG_SIZE = 64 * 1024 };

/* Each is for a program together with all that it starts. */
typedef struct {
    int memory_mb; /* with what its temporary files hold */
    int processes; /* a thread counts as one */
    int files_mb;  /* its temporary files; and what a build adds to its folder */
} Bounds;

#define DEFAULT_BOUNDS ((Bounds){.memory_mb = 512, .processes = 64, .files_mb = 64})

/* How to start a program. It owns nothing, and its lists end with NULL. */
typedef struct {
    /* If not, it has our rights, our environment without its secrets, and our standard error unless
     * it is a build. It has no bounds, takes no core, and is never stopped. */
    bool is_sandboxed;
    /* An absolute path, and its working directory. So words that name its files relatively serve
     * with and without the sandbox. Only a build may write there. If we are root, the program is
     * not: then all in the folder must be readable by anybody, though the way to it need not be. */
    const char *folder;
    /* The first is looked up on PATH, unless it has a slash. In the sandbox that is
     * /usr/local/bin:/usr/bin:/bin, unless `variables` has another. */
    char *const *words;
    /* Further files and folders that it may read, each at its own path; or NULL. One that does not
     * exist is passed over. It has /usr and the like, and what Java needs of /etc, anyway. */
    char *const *paths;
    char *const *variables; /* as NAME=value; or NULL */
    Bounds bounds;
    /* Its turns begin at once, on the core with fewest others. This is for when the clock is not
     * ours, and would run while it waited. */
    bool shares_cores;
} Launch;

/* Comes once, before any launch in the sandbox, and after guard_start and awake_start. It tries a
 * sandbox. If that fails, `why` is a few sentences that say why, and what to do. */
bool sandbox_check(char why[SANDBOX_WHY_SIZE]);

/* How many programs can think or be built at once. After sandbox_check. */
int sandbox_cores(void);

typedef enum {
    RUN_SUCCEEDED,
    RUN_FAILED,  /* by its own fault: a status other than 0, a signal, a bound or the timeout */
    RUN_TROUBLE, /* by ours or the machine's, as when we cannot fork or the disk is full */
    RUN_WOKEN,
} RunResult;

/* Runs a build to its end, with no input. Any thread may, between awake_start and awake_stop. It
 * waits for a core, and is timed as a turn is. `wake` is a descriptor that ends it when readable,
 * or -1. The end of what it wrote to both streams is added to `log`, as valid UTF-8 without NUL and
 * SANDBOX_LOG_SIZE at most; after a failure or trouble, the last line is ours and says why.
 * In the sandbox it works on a copy of the folder, whose plain files and folders are copied back if
 * it succeeds. */
RunResult sandbox_run(const Launch *launch, int64_t timeout_ms, int wake, Buffer *log);

#endif

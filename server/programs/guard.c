#include "server/programs/guard.h"

#include <errno.h>
#include <fcntl.h>
#include <paths.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/buffer.h"
#include "common/memory.h"
#include "server/base/log.h"
#include "server/programs/process.h"

/* Shell commands with which a program tells of itself. If we did that for it, we could die in
 * between. Without a guard, it starts all the same. */
#define ENROL "trap '' PIPE; echo $$ >&3 2>&-; trap - PIPE; exec 3>&-; "

enum { READ_END = 0, WRITE_END = 1 };

static pid_t guard;
static int ends[2];

void guard_start(void) {
    int failure = pipe2(ends, O_CLOEXEC) != 0
                      ? errno
                      : process_spawn(&guard, "/proc/self/exe", (char *[]){GUARD_NAME, NULL},
                                      (int[]){ends[READ_END], STDOUT_FILENO, STDERR_FILENO}, 3);
    if (failure) {
        log_line("cannot start " GUARD_NAME " from /proc/self/exe: %s", strerror(failure));
        _Exit(EXIT_FAILURE);
    }
    close(ends[READ_END]);
}

void guard_stop(void) {
    close(ends[WRITE_END]);
    while (waitpid(guard, NULL, 0) < 0 && errno == EINTR)
        continue;
}

int guard_pipe(void) {
    return ends[WRITE_END];
}

int guard_spawn(pid_t *pid, const char *script, char *const arguments[], const int descriptors[],
                int count) {
    size_t length = 0;
    while (arguments[length])
        length++;
    Buffer whole = {0};
    buffer_format(&whole, ENROL "%s", script);
    char *const shell[] = {"sh", "-c", whole.data, "sh"};
    char **words = memory_new(sizeof shell + (length + 1) * sizeof *words);
    memcpy(mempcpy(words, shell, sizeof shell), arguments, length * sizeof *words);
    int failure = process_spawn(pid, _PATH_BSHELL, words, descriptors, count);
    free(words);
    buffer_free(&whole);
    return failure;
}

void guard_reap(pid_t pid) {
    while (waitpid(pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    dprintf(ends[WRITE_END], "-%d\n", (int)pid);
}

int guard_main(void) {
    prctl(PR_SET_NAME, GUARD_NAME);
    pid_t *programs = NULL;
    size_t count = 0;
    for (pid_t told; scanf("%d", &told) == 1;) {
        /* To kill(), the ids 0 and -1 mean whole crowds of processes. */
        if (told > 1) {
            programs = memory_resize(programs, (count + 1) * sizeof *programs);
            programs[count++] = told;
        }
        for (size_t i = 0; told < 0 && i < count; i++)
            if (programs[i] == -told) {
                programs[i] = programs[--count];
                break;
            }
    }
    for (size_t i = 0; i < count; i++)
        process_kill_family(programs[i]);
    free(programs);
    return EXIT_SUCCESS;
}

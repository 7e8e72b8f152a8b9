#include "server/programs/process.h"

#include <errno.h>
#include <fnmatch.h>
#include <glob.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

#include "db/list.h"

/* `variable` is NAME=value. */
static bool is_secret(const char *variable) {
    static const char *const NAMES[] = {"MORPION_*", "*PASSWORD*", "PGPASSFILE", NULL};
    char *value = memory_copy_text(variable), *name = strsep(&value, "=");
    /* A database's URL may hold its password, whatever the variable is called. */
    bool found = value && (strstr(value, "postgresql://") || strstr(value, "postgres://"));
    for (const char *const *pattern = NAMES; *pattern; pattern++)
        found |= fnmatch(*pattern, name, 0) == 0;
    free(name);
    return found;
}

static char **environment_without_secrets(void) {
    size_t count = 0;
    while (environ[count])
        count++;
    char **kept = memory_new((count + 1) * sizeof *kept);
    for (size_t from = 0, to = 0; from < count; from++)
        if (!is_secret(environ[from]))
            kept[to++] = environ[from];
    return kept;
}

static void detach(posix_spawnattr_t *attributes) {
    sigset_t signals;
    posix_spawnattr_init(attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                             POSIX_SPAWN_SETSIGDEF);
}

int process_spawn(pid_t *pid, const char *path, char *const words[], const int descriptors[],
                  int count) {
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t files;
    detach(&attributes);
    posix_spawn_file_actions_init(&files);
    int failure = 0;
    /* They go by way of higher numbers, since one may now have the number that another is to get.
     */
    int spare = count;
    for (int i = 0; i < count; i++)
        spare = MAX(spare, descriptors[i] + 1);
    for (int i = 0; !failure && i < count; i++)
        failure = posix_spawn_file_actions_adddup2(&files, descriptors[i], spare + i);
    for (int i = 0; !failure && i < count; i++)
        failure = posix_spawn_file_actions_adddup2(&files, spare + i, i);
    if (failure == EBADF) /* those numbers are beyond our limit */
        failure = EMFILE;
    if (!failure)
        failure = posix_spawn_file_actions_addclosefrom_np(&files, count);
    char **environment = environment_without_secrets();
    if (!failure)
        failure = posix_spawn(pid, path, &files, &attributes, words, environment);
    free(environment);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

bool process_has_ended(pid_t pid, siginfo_t *end) {
    *end = (siginfo_t){0};
    return waitid(P_PID, (id_t)pid, end, WEXITED | WNOHANG | WNOWAIT) == 0 && end->si_pid;
}

Ending process_ending(bool is_signal, int number) {
    Ending ending;
    const char *name = sigabbrev_np(number);
    if (is_signal)
        snprintf(ending.text, sizeof ending.text, "was killed by signal %d (SIG%s)", number,
                 name ? name : "RT");
    else
        snprintf(ending.text, sizeof ending.text, "exited with status %d", number);
    return ending;
}

typedef struct {
    pid_t *items;
    size_t count;
} Family;

/* Linux lists them by the thread that started them. */
static void add_children(Family *family, pid_t parent) {
    char pattern[64];
    snprintf(pattern, sizeof pattern, "/proc/%d/task/*/children", (int)parent);
    glob_t lists = {0};
    glob(pattern, GLOB_NOSORT, NULL, &lists);
    for (size_t i = 0; i < lists.gl_pathc; i++) {
        FILE *list = fopen(lists.gl_pathv[i], "re");
        if (!list)
            continue;
        for (pid_t child; fscanf(list, "%d", &child) == 1;)
            *LIST_ADD(family) = child;
        fclose(list);
    }
    globfree(&lists);
}

void process_kill_family(pid_t eldest) {
    Family family = {0};
    *LIST_ADD(&family) = eldest;
    /* All are found first, since the children of a dead process are no longer listed under it. */
    for (size_t i = 0; i < family.count; i++)
        add_children(&family, family.items[i]);
    for (size_t i = 0; i < family.count; i++) {
        kill(-family.items[i], SIGKILL);
        kill(family.items[i], SIGKILL);
    }
    free(family.items);
}

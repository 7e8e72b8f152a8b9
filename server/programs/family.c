#include "server/programs/family.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"

typedef struct {
    pid_t *members;
    size_t count;
} Family;

static void add_member(Family *family, pid_t pid) {
    family->members = memory_resize(family->members, (family->count + 1) * sizeof pid);
    family->members[family->count++] = pid;
}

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
            add_member(family, child);
        fclose(list);
    }
    globfree(&lists);
}

void family_kill(pid_t eldest) {
    Family family = {0};
    add_member(&family, eldest);
    /* All are found first, since the children of a dead process are no longer listed under it. */
    for (size_t i = 0; i < family.count; i++)
        add_children(&family, family.members[i]);
    for (size_t i = 0; i < family.count; i++) {
        kill(-family.members[i], SIGKILL);
        kill(family.members[i], SIGKILL);
    }
    free(family.members);
}

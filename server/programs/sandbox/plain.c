#include "server/programs/sandbox/plain.h"

#include <stdlib.h>

#include "db/list.h"
#include "server/programs/guard.h"

/* Its arguments are the folder, the variables, "--", and the command. */
static const char SCRIPT[] = "cd \"$1\" || exit 126; shift; "
                             "while [ \"$1\" != -- ]; do export \"$1\"; shift; done; shift; "
                             "exec \"$@\"";

int plain_spawn(pid_t *pid, const Launch *launch, const int streams[3]) {
    struct {
        char **items;
        size_t count;
    } arguments = {0};
    *LIST_ADD(&arguments) = (char *)launch->folder;
    for (char *const *variable = launch->variables; variable && *variable; variable++)
        *LIST_ADD(&arguments) = *variable;
    *LIST_ADD(&arguments) = "--";
    for (char *const *word = launch->words; *word; word++)
        *LIST_ADD(&arguments) = *word;
    *LIST_ADD(&arguments) = NULL;
    int failure = guard_spawn(pid, SCRIPT, arguments.items,
                              (int[]){streams[0], streams[1], streams[2], guard_pipe()}, 4);
    free(arguments.items);
    return failure;
}

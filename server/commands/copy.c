#include "db/copy.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/commands/command.h"

enum { ROWS_A_LOGGED_LINE = 100000 };

static void show_progress(const char *table, int64_t copied, int64_t total) {
    bool terminal = isatty(STDERR_FILENO);
    if (terminal || copied == total || copied % ROWS_A_LOGGED_LINE == 0)
        fprintf(stderr, "%s: %" PRId64 " of %" PRId64 " rows%c", table, copied, total,
                terminal && copied < total ? '\r' : '\n');
}

static int copy(const Arguments *arguments) {
    const char *source = argument_text(arguments, "db"), *target = argument_text(arguments, "to");
    Store *from = command_open_store(source, STORE_INSPECTOR);
    Store *to = from ? command_open_store(target, STORE_WRITER) : NULL;
    Store *failed = to ? store_copy(from, to, show_progress) : NULL;
    if (failed)
        command_fail_database(failed == from ? source : target, store_error(failed));
    else if (to)
        puts("copied; morpion verify checks the copy");
    int status = to && !failed ? EXIT_SUCCESS : EXIT_FAILURE;
    store_close(to);
    store_close(from);
    return status;
}

static const Flag FLAGS[] = {
    DB_FLAG,
    {"to", "PATH-OR-URL", "an empty database of either kind", .required = true},
    {0},
};

const Command COPY_COMMAND = {"copy",
                              "Move a site between SQLite and PostgreSQL; stop its servers first",
                              FLAGS, .run = copy};

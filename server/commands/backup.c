#include "db/backup.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/commands/command.h"

static int backup(const Arguments *arguments) {
    const char *to = argument_text(arguments, "to");
    Store *store = command_open_store(argument_text(arguments, "db"), STORE_INSPECTOR);
    if (!store)
        return EXIT_FAILURE;
    char name[STORE_NAME_SIZE]; /* a URL given by mistake may have a password */
    store_name_location(to, name);
    bool done = store_backup(store, to, true);
    if (done)
        printf("backed up to %s\n", to);
    else
        command_fail(EXIT_FAILURE, "cannot back up to %s: %s", name, store_error(store));
    store_close(store);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Flag FLAGS[] = {
    {"db", "PATH", "the SQLite file", "morpion.db"},
    {"to", "PATH", "the new file", .required = true},
    {0},
};

const Command BACKUP_COMMAND = {"backup", "Copy a SQLite database, even while it is being served",
                                FLAGS, .run = backup};

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/commands/command.h"
#include "server/site/audit/audit.h"

static int verify(const Arguments *arguments) {
    const char *database = argument_text(arguments, "db");
    Store *store = command_open_store(database, STORE_INSPECTOR);
    if (!store)
        return EXIT_FAILURE;
    Audit audit = {store};
    bool read = audit_run(&audit);
    if (read)
        printf("%s: %" PRId64 " matches and %" PRId64 " moves replayed, %" PRId64 " mismatches\n",
               audit.mismatches ? "failed" : "ok", audit.matches, audit.moves, audit.mismatches);
    else
        command_fail_database(database, store_error(store));
    store_close(store);
    return read && !audit.mismatches ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Flag FLAGS[] = {DB_FLAG, {0}};

const Command VERIFY_COMMAND = {
    "verify",
    "Replay every stored match and recompute scores, ratings and standings; exit 1 on a mismatch",
    FLAGS, .run = verify};

/* The commands of the `morpion` program, and their flags. */
#ifndef MORPION_SERVER_COMMANDS_COMMAND_H
#define MORPION_SERVER_COMMANDS_COMMAND_H

#include "common/buffer.h"
#include "db/store.h"
#include "server/base/flag.h"

enum { COMMAND_MAX_FLAGS = 24, EXIT_USAGE = 2 };

#define DB_FLAG                                                                                    \
    { "db", "PATH-OR-URL", "a SQLite file, or a postgresql:// URL", "morpion.db" }

typedef struct Command Command;

typedef struct {
    const Command *command;
    const char *values[COMMAND_MAX_FLAGS];
    Buffer joined; /* for the one flag that may be repeatable */
    char **rest;   /* what follows the flags, then NULL */
} Arguments;

struct Command {
    const char *name, *summary;
    const Flag *flags;     /* they end with one that has no name */
    const char *rest_name; /* if it takes more than flags */
    int (*run)(const Arguments *arguments);
    const char *more_help; /* or NULL */
    bool rest_is_mixed;    /* it is no command line, so flags may follow it */
};

extern const Command SERVE_COMMAND, VERIFY_COMMAND, BACKUP_COMMAND, RESTORE_COMMAND, COPY_COMMAND,
    BOT_COMMAND, HOST_COMMAND, PULL_COMMAND, ARENA_COMMAND, LAB_COMMAND;

/* Once, before any command runs. */
void commands_add_features(void);

/* Reads `argv`, which begins with the command's name, and runs it. Returns the exit status. */
int command_run(const Command *command, int argc, char **argv);

/* Whether the command has such a flag. */
bool argument_is_known(const Arguments *arguments, const char *flag);
/* NULL if the flag is not set and has no default; for a switch, if it is off. */
const char *argument_text(const Arguments *arguments, const char *flag);
/* Leaves `number` alone if the flag is not set. False has told the user why. */
bool argument_number(const Arguments *arguments, const char *flag, int min, int max, int *number);

/* NULL has told the user why. */
Store *command_open_store(const char *database, StoreRole role);
/* Says why a database cannot be used, and returns the exit status. */
int command_fail_database(const char *database, const char *error);

/* Tells of a failure to print, while errno has its reason, and returns false. Most commands leave
 * this to main, which checks standard output once, at the end. */
bool command_fail_output(void);

/* Writes a line to standard error, and returns `status`. */
__attribute__((format(printf, 2, 3))) int command_fail(int status, const char *format, ...);

#endif

#include <fcntl.h>
#include <jansson.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/memory.h"
#include "server/commands/command.h"
#include "server/programs/guard.h"

static const Command *const COMMANDS[] = {&SERVE_COMMAND,
                                          &VERIFY_COMMAND,
                                          &BACKUP_COMMAND,
                                          &RESTORE_COMMAND,
                                          &COPY_COMMAND,
                                          &PULL_COMMAND,
                                          &BOT_COMMAND,
                                          &HOST_COMMAND,
                                          &ARENA_COMMAND,
                                          &LAB_COMMAND,
                                          NULL};

static int print_usage(FILE *to, int status) {
    fputs("Morpion: a multiplayer server for Ultimate Tic-Tac-Toe and Tempest.\n\n"
          "usage: morpion COMMAND [FLAGS]\n\n",
          to);
    for (const Command *const *command = COMMANDS; *command; command++)
        fprintf(to, "  %-8s%s\n", (*command)->name, (*command)->summary);
    fputs("\nmorpion COMMAND --help lists a command's flags, and morpion --version the version.\n",
          to);
    return status;
}

static void *allocate_for_json(size_t size) {
    return memory_resize(NULL, size);
}

static int run(int argc, char **argv) {
    if (sodium_init() < 0)
        return command_fail(EXIT_FAILURE, "libsodium cannot start");
    json_set_alloc_funcs(allocate_for_json, free);
    json_object_seed(0); /* now, rather than in a race between the first requests */
    commands_add_features();
    if (argc < 2)
        return print_usage(stderr, EXIT_USAGE);
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help"))
        return print_usage(stdout, EXIT_SUCCESS);
    if (!strcmp(argv[1], "--version"))
        return puts("morpion " MORPION_VERSION) < 0;
    for (const Command *const *command = COMMANDS; *command; command++)
        if (!strcmp(argv[1], (*command)->name))
            return command_run(*command, argc - 1, argv + 1);
    char word[STORE_NAME_SIZE]; /* it may be a URL with a password */
    store_name_location(argv[1], word);
    return command_fail(EXIT_USAGE, "there is no command \"%s\"; see morpion --help", word);
}

/* Before any file is opened. */
static void prepare_streams(void) {
    /* The next file would take a closed stream's number, and get what is meant for the stream. The
     * stand-in is read-only, so that writing still fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    signal(SIGXFSZ, SIG_IGN); /* a file that may not grow is a full disk like any other */
}

/* Whether all that was printed has been written. False has told the user why. */
static bool finish_output(void) {
    if (fflush(stdout) != 0)
        return command_fail_output();
    /* The reason of an earlier failure is no longer known. */
    return !ferror(stdout) || command_fail(false, "cannot write to standard output");
}

int main(int argc, char **argv) {
    if (argc > 0 && !strcmp(argv[0], GUARD_NAME))
        return guard_main();
    prepare_streams();
    int status = run(argc, argv);
    return finish_output() ? status : EXIT_FAILURE;
}

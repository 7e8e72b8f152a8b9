#include <ctype.h>
#include <curl/curl.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

#include "common/memory.h"
#include "server/bot/bot.h"
#include "server/bot/program.h"
#include "server/commands/command.h"

enum { LONGEST_TURN_S = 24 * 60 * 60 };

static int stop_event;

static void request_stop(int signal_number) {
    (void)signal_number;
    int saved = errno;
    eventfd_write(stop_event, 1);
    errno = saved;
}

static void handle_signals(void) {
    struct sigaction stop = {.sa_handler = request_stop}, hang_up;
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    /* The programs are in other groups, so a closing terminal would not end them. */
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &stop, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, a crash would leave no status */
}

/* A match takes about seven. */
static void allow_more_descriptors(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

static bool is_web_address(const char *url) {
    return !strstr(url, "://") || !strncasecmp(url, "http://", strlen("http://")) ||
           !strncasecmp(url, "https://", strlen("https://"));
}

static bool fits_in_a_header(const char *token) {
    while (isgraph((unsigned char)*token))
        token++;
    return !*token;
}

/* People paste the address with a slash, or with the API's own prefix. */
static char *site_root(const char *url) {
    char *root = memory_copy_text(url);
    size_t length = strlen(root), prefix = strlen("/v1");
    while (length && root[length - 1] == '/')
        root[--length] = '\0';
    if (length > prefix && !strcmp(root + length - prefix, "/v1"))
        root[length - prefix] = '\0';
    return root;
}

static int run(Bot *bot, const char *url) {
    bot->stop = stop_event = eventfd(0, EFD_CLOEXEC);
    if (bot->stop < 0 || curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return command_fail(EXIT_FAILURE, "cannot start: %s", strerror(errno));
    handle_signals();
    allow_more_descriptors();
    setvbuf(stdout, NULL, _IOLBF, 0);
    char *root = site_root(url);
    bot->server = root;
    bool fine = bot_run(bot);
    free(root);
    curl_global_cleanup();
    return fine ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int check_and_run(const Arguments *arguments) {
    const char *url = argument_text(arguments, "server");
    Bot bot = {.token = argument_text(arguments, "token"), .command = arguments->rest};
    if (!argument_number(arguments, "untimed-turn-s", 1, LONGEST_TURN_S, &bot.untimed_turn_s))
        return EXIT_USAGE;
    if (!is_web_address(url))
        return command_fail(EXIT_USAGE, "--server takes an http or https URL, not \"%s\"", url);
    if (!fits_in_a_header(bot.token))
        return command_fail(EXIT_USAGE, "--token holds a space or a character that no token has");
    if (!program_exists(bot.command[0]))
        return command_fail(EXIT_USAGE, "cannot run \"%s\": there is no such executable file%s",
                            bot.command[0], strchr(bot.command[0], '/') ? "" : " on PATH");
    return run(&bot, url);
}

static const Flag FLAGS[] = {
    {"server", "URL", "the server's address", "http://127.0.0.1:8080"},
    {"token", "TOKEN", "the player's token", .required = true},
    {"untimed-turn-s", "N", "seconds that the program may think in a match without a clock", "60"},
    {0},
};

const Command BOT_COMMAND = {"bot", "Play a player's Ultimate matches with a CodinGame program",
                             FLAGS, "COMMAND...", check_and_run};

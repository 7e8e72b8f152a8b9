#include "server/programs/pull/pull.h"

#include <ctype.h>
#include <curl/curl.h>
#include <stdlib.h>

#include "api/times.h"
#include "rules/game.h"
#include "server/commands/remote_flags.h"
#include "server/programs/halt.h"

enum { DAY_S = 24 * 60 * 60 };

/* Each filter is added in one spelling, which needs no escaping. So a copy knows its own filters
 * again however they are typed. */
static void add_filter(Buffer *filters, const char *name, const char *value) {
    buffer_format(filters, "%s%s=%s", filters->size ? "&" : "", name, value);
}

static bool read_game(const Arguments *arguments, Buffer *filters) {
    const char *name = argument_text(arguments, "game");
    const Game *game = name ? game_find(name) : NULL;
    if (game)
        add_filter(filters, "game", game->word.id);
    return game || !name || command_fail(false, "--game: there is no game \"%s\"", name);
}

static bool read_tournament(const Arguments *arguments, Buffer *filters) {
    const char *id = argument_text(arguments, "tournament");
    if (!id)
        return true;
    size_t size = 0;
    while (isalnum((unsigned char)id[size]) || id[size] == '-' || id[size] == '_')
        size++;
    if (id[size] || size >= PULL_ID_SIZE)
        return command_fail(false, "--tournament takes a tournament's id, not \"%s\"", id);
    add_filter(filters, "tournament", id);
    return true;
}

static bool read_truth(const Arguments *arguments, const char *flag, Buffer *filters) {
    const char *text = argument_text(arguments, flag);
    if (!text)
        return true;
    bool is_true = strcasecmp(text, "true") == 0;
    if (!is_true && strcasecmp(text, "false") != 0)
        return command_fail(false, "--%s takes true or false, not \"%s\"", flag, text);
    add_filter(filters, flag, is_true ? "true" : "false");
    return true;
}

static bool read_time(const Arguments *arguments, const char *flag, Buffer *filters) {
    const char *text = argument_text(arguments, flag);
    if (!text)
        return true;
    int64_t time_at;
    if (!time_parse(text, &time_at))
        return command_fail(false,
                            "--%s takes a time like 2026-09-01 or 2026-09-01T08:00+02:00, "
                            "not \"%s\"",
                            flag, text);
    char spelt[TIME_TEXT_SIZE];
    time_format(time_at, spelt);
    add_filter(filters, flag, spelt);
    return true;
}

static bool read_filters(const Arguments *arguments, Buffer *filters) {
    buffer_text(filters, "");
    return read_game(arguments, filters) && read_tournament(arguments, filters) &&
           read_truth(arguments, "rated", filters) && read_truth(arguments, "computer", filters) &&
           read_time(arguments, "since", filters) && read_time(arguments, "until", filters);
}

static bool check_file(const PullSettings *settings) {
    const char *format = settings->format;
    if (format && strcmp(format, "ndjson") != 0 && strcmp(format, "sqlite") != 0)
        return command_fail(false, "--format is ndjson or sqlite, not \"%s\"", format);
    return strcmp(settings->to, "-") != 0 ||
           command_fail(false, "--to takes a file to keep up to date, not standard output");
}

static int run(const PullSettings *settings) {
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return command_fail(EXIT_FAILURE, "libcurl cannot start");
    halt_prepare();
    int status = pull_run(settings);
    curl_global_cleanup();
    return status;
}

static int check_and_run(const Arguments *arguments) {
    char *server = remote_flags_server(arguments);
    PullSettings settings = {.server = server,
                             .token = argument_text(arguments, "token"),
                             .to = argument_text(arguments, "to"),
                             .format = argument_text(arguments, "format"),
                             .player = argument_text(arguments, "player"),
                             .tournament = argument_text(arguments, "tournament")};
    Buffer filters = {0};
    bool is_good = server && remote_flags_check_token(arguments) && check_file(&settings) &&
                   argument_number(arguments, "patience-s", 1, DAY_S, &settings.patience_s) &&
                   read_filters(arguments, &filters);
    settings.filters = filters.data;
    int status = is_good ? run(&settings) : EXIT_USAGE;
    buffer_free(&filters);
    free(server);
    return status;
}

static const Flag FLAGS[] = {
    SERVER_FLAG,
    {"to", "FILE", "the copy: SQLite if its name ends in .db, .sqlite or .sqlite3, and else NDJSON",
     .required = true},
    {"format", "NAME", "ndjson or sqlite, whatever the file's name"},
    {"token", "TOKEN", "a player's token, on a site for members"},
    {"game", "NAME", "only this game"},
    {"player", "NAME", "only this player's matches, whatever they are called later"},
    {"tournament", "ID", "only this tournament's matches"},
    {"rated", "true|false", "only rated matches, or only the others"},
    {"computer", "true|false", "only matches in which the computer plays, or only the others"},
    {"since", "TIME", "only matches that finished then or later"},
    {"until", "TIME", "only matches that finished before then"},
    {"patience-s", "N", "seconds to keep trying while the server fails", "60"},
    {0},
};

const Command PULL_COMMAND = {"pull", "Keep a file up to date with a site's finished matches",
                              FLAGS, .run = check_and_run};

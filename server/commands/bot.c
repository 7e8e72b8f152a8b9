#include <curl/curl.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "api/clock_fields.h"
#include "api/emit.h"
#include "api/game_view.h"
#include "api/names.h"
#include "rules/options.h"
#include "server/base/awake.h"
#include "server/base/log.h"
#include "server/commands/bounds_flags.h"
#include "server/commands/play_flags.h"
#include "server/commands/remote_flags.h"
#include "server/programs/bot/bot.h"
#include "server/programs/bot/roster.h"
#include "server/programs/guard.h"
#include "server/programs/halt.h"

enum { DAY_S = 24 * 60 * 60, DEFAULT_ABORT_AFTER_S = 30 };

static bool read_protocol(const Arguments *arguments, const Game *game, BotSettings *settings) {
    const char *name = argument_text(arguments, "protocol");
    while (PROTOCOL_NAMES[settings->protocol] &&
           strcasecmp(name, PROTOCOL_NAMES[settings->protocol]) != 0)
        settings->protocol++;
    if (!PROTOCOL_NAMES[settings->protocol])
        return command_fail(false, "--protocol is codingame or json, not \"%s\"", name);
    settings->game = argument_text(arguments, "game") ? game : NULL;
    return protocol_plays(settings->protocol, game) ||
           command_fail(false, "%s needs --protocol json: CodinGame's is for ultimate alone",
                        game->word.id);
}

/* As the keys of an object, folded. It stays NULL without the flag. */
static bool read_names(const Arguments *arguments, const char *flag, json_t **set) {
    const char *names = argument_text(arguments, flag);
    *set = names ? json_object() : NULL;
    for (size_t size; names && *(names += strspn(names, ", ")); names += size) {
        char name[NAME_FOLDED_SIZE], folded[NAME_FOLDED_SIZE];
        size = strcspn(names, ",");
        snprintf(name, sizeof name, "%.*s", (int)size, names);
        if (!name_fold(name, folded))
            return command_fail(false, "--%s: \"%s\" cannot be a player's name", flag, name);
        json_object_set_new(*set, folded, json_true());
    }
    return true;
}

static bool read_seek(const Arguments *arguments, const MatchSettings *match,
                      BotSettings *settings) {
    bool is_rated = argument_text(arguments, "rated");
    if (!argument_text(arguments, "seek"))
        return (!is_rated && !argument_text(arguments, "clock") &&
                !*argument_text(arguments, "options")) ||
               command_fail(
                   false, "--clock, --options and --rated say what to --seek, which is not given");
    if (is_rated && options_fix_a_shuffle(match->game, &match->options))
        return command_fail(false, "--rated needs a layout that the server has shuffled");
    if (is_rated && options_find_variant(match->game, &match->options))
        return command_fail(false, "--rated needs the printed game, and --options gives a variant");
    Buffer body = {0};
    emit_object(&body, NULL);
    emit_text(&body, "game", match->game->word.id);
    game_emit_options(&body, match->game, &match->options);
    clock_fields_emit(&body, &match->clock);
    emit_bool(&body, "rated", is_rated);
    emit_bool(&body, "bots", true); /* even if its account is not declared as a bot */
    emit_object_end(&body);
    settings->seek = body.data;
    return true;
}

static bool open_log(const Arguments *arguments, int *log) {
    const char *path = argument_text(arguments, "log");
    *log = path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666) : -1;
    return !path || *log >= 0 || play_flags_refuse_write(arguments, "log");
}

static bool read_settings(const Arguments *arguments, BotSettings *settings) {
    MatchSettings match;
    settings->server = remote_flags_server(arguments);
    if (!settings->server)
        return false;
    settings->wrap = argument_text(arguments, "wrap");
    settings->abort_after_s = argument_text(arguments, "max-games") ? DEFAULT_ABORT_AFTER_S : 0;
    return argument_number(arguments, "untimed-turn-s", 1, DAY_S, &settings->untimed_turn_s) &&
           argument_number(arguments, "max-games", 1, 10000, &settings->max_games) &&
           argument_number(arguments, "abort-after-s", 0, DAY_S, &settings->abort_after_s) &&
           argument_number(arguments, "min-turn-ms", 0, LONGEST_CLOCK_MS, &settings->min_turn_ms) &&
           play_flags_settings(arguments, &match) &&
           read_protocol(arguments, match.game, settings) &&
           read_names(arguments, "accept-from", &settings->friends) &&
           read_seek(arguments, &match, settings) &&
           open_log(arguments, &settings->log->descriptor);
}

/* False has told the user why. */
static bool begin_playing(void) {
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return command_fail(false, "libcurl cannot start");
    halt_prepare();
    guard_start();
    awake_start((AwakeSettings){.leeway_ms = 1});
    return true;
}

static int end_playing(bool is_fine) {
    awake_stop();
    guard_stop();
    curl_global_cleanup();
    return is_fine ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run_one(const Arguments *arguments, BotSettings *settings) {
    Bot bot = {settings, argument_text(arguments, "token"), arguments->rest};
    char *name = bot.command[0];
    if (!bot.token)
        return command_fail(EXIT_USAGE, "--token is needed");
    if (!remote_flags_check_token(arguments))
        return EXIT_USAGE;
    if (!name)
        return command_fail(EXIT_USAGE, "bot needs -- COMMAND... after its flags");
    /* A sandbox may have programs that we cannot see. */
    char *path = program_find(name);
    if (!path && !settings->wrap)
        return command_fail(EXIT_USAGE, "cannot run \"%s\": there is no such executable file%s",
                            name, strchr(name, '/') ? "" : " on PATH");
    bot.command[0] = path && settings->wrap && strchr(name, '/') ? path : name;
    int status = begin_playing() ? end_playing(bots_run(&bot, 1)) : EXIT_FAILURE;
    free(path);
    return status;
}

static bool play_class(Roster *roster, BotSettings *settings, const Bounds *bounds,
                       json_t *organisers) {
    char why[SANDBOX_WHY_SIZE];
    if (!sandbox_check(why))
        return command_fail(false, "%s", why);
    roster_build(roster, bounds);
    if (halt_is_set())
        return true;
    if (!roster->count)
        return command_fail(false, "none of the programs can be built");
    settings->cores = sandbox_cores();
    settings->organisers = organisers_open(roster->count, organisers);
    bool is_fine = bots_run(roster->bots, roster->count);
    organisers_close(settings->organisers);
    return is_fine;
}

/* They are not refused, so that a command line which has them goes on working. */
static void pass_over_flags(const Arguments *arguments, BotSettings *settings) {
    if (settings->wrap)
        log_line("--wrap is not used with --roster, which has a sandbox of its own");
    if (settings->seek || argument_text(arguments, "accept-from"))
        log_line("--seek and --accept-from are not used with --roster, which plays only "
                 "tournaments");
    free(settings->seek);
    settings->seek = NULL;
}

static int run_roster(const Arguments *arguments, BotSettings *settings) {
    const char *folder = argument_text(arguments, "programs");
    if (!folder || !argument_text(arguments, "roster") || *arguments->rest)
        return command_fail(
            EXIT_USAGE, "--roster and --programs go together, in place of a token and a command");
    pass_over_flags(arguments, settings);
    Buffer file = {0};
    Roster roster = {0};
    Bounds bounds;
    json_t *organisers = NULL;
    Problem problem;
    bool is_good =
        bounds_flags_read(arguments, &bounds) && read_names(arguments, "organisers", &organisers) &&
        play_flags_file(arguments, "roster", &file) &&
        (roster.builder = play_flags_builder(arguments)) &&
        (roster_read((Span){file.data, file.size}, folder, settings, &roster, &problem) ||
         play_flags_refuse("roster", &problem));
    int status = is_good ? EXIT_FAILURE : EXIT_USAGE;
    if (is_good && begin_playing())
        status = end_playing(play_class(&roster, settings, &bounds, organisers));
    roster_free(&roster);
    building_close(roster.builder);
    json_decref(organisers);
    buffer_free(&file);
    return status;
}

static int check_and_run(const Arguments *arguments) {
    Outlet out = {"standard output", STDOUT_FILENO}, log = {"--log"};
    BotSettings settings = {.out = &out, .log = &log};
    bool has_roster = argument_text(arguments, "roster") || argument_text(arguments, "programs");
    int status = read_settings(arguments, &settings)
                     ? (has_roster ? run_roster : run_one)(arguments, &settings)
                     : EXIT_USAGE;
    free((char *)settings.server);
    free(settings.seek);
    json_decref(settings.friends);
    return out.has_failed || log.has_failed ? EXIT_FAILURE : status;
}

static const Flag FLAGS[] = {
    SERVER_FLAG,
    {"token", "TOKEN", "the player's token"},
    {"protocol", "NAME", "what the program speaks: codingame, for ultimate alone, or json",
     "codingame"},
    {"game", "NAME", "decline invitations to any other game"},
    {"accept-from", "NAME,...", "decline anybody else's invitations", .is_list = true},
    {"min-turn-ms", "N", "decline a clock that gives less than this for a turn", "10"},
    {"max-games", "N", "leave invitations waiting while it has this many matches"},
    {"abort-after-s", "N",
     "abort a match whose other side has not moved by then; 30 with --max-games, else 0 for never"},
    {"seek", NULL, "look for opponents through matchmaking"},
    CLOCK_FLAG("the clock to seek"),
    OPTIONS_FLAG,
    {"rated", NULL, "seek rated matches"},
    {"untimed-turn-s", "N", "seconds that the program may think in a match without a clock", "60"},
    {"log", "FILE", "add a line of JSON for each turn, with its thinking and transport time"},
    {"wrap", "COMMAND",
     "a shell command to start the program in: that is added to it, and is $PROGRAM"},
    {"roster", "FILE",
     "play a class's tournaments, sandboxed, for each row of a roster's answer; the rest go with "
     "it"},
    {"programs", "FOLDER",
     "source files, archives or executables, named after each external_id or player_id"},
    {"organisers", "NAME,...", "play these players' tournaments too, besides the teachers'",
     .is_list = true},
    MEMORY_FLAG,
    PROCESSES_FLAG,
    LANGUAGES_FLAG,
    {0},
};

const Command BOT_COMMAND = {"bot", "Play a player's matches with a program", FLAGS, "COMMAND...",
                             check_and_run};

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
#include "server/commands/play_flags.h"
#include "server/commands/remote_flags.h"
#include "server/programs/bot/bot.h"
#include "server/programs/bot/roster.h"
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

static bool read_friends(const char *names, BotSettings *settings) {
    settings->friends = names ? json_object() : NULL;
    for (size_t size; names && *(names += strspn(names, ", ")); names += size) {
        char name[NAME_FOLDED_SIZE], folded[NAME_FOLDED_SIZE];
        size = strcspn(names, ",");
        snprintf(name, sizeof name, "%.*s", (int)size, names);
        if (!name_fold(name, folded))
            return command_fail(false, "--accept-from: \"%s\" cannot be a player's name", name);
        json_object_set_new(settings->friends, folded, json_true());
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
           read_friends(argument_text(arguments, "accept-from"), settings) &&
           read_seek(arguments, &match, settings) &&
           open_log(arguments, &settings->log->descriptor);
}

static int run(Bot *bots, int count) {
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return command_fail(EXIT_FAILURE, "libcurl cannot start");
    halt_prepare();
    bool is_fine = bots_run(bots, count);
    curl_global_cleanup();
    return is_fine ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run_one(const Arguments *arguments, const BotSettings *settings) {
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
    int status = run(&bot, 1);
    free(path);
    return status;
}

static int run_roster(const Arguments *arguments, const BotSettings *settings) {
    const char *folder = argument_text(arguments, "programs");
    if (!folder || !argument_text(arguments, "roster") || *arguments->rest)
        return command_fail(
            EXIT_USAGE, "--roster and --programs go together, in place of a token and a command");
    Buffer file = {0};
    Roster roster = {0};
    Problem problem;
    bool is_good =
        play_flags_file(arguments, "roster", &file) &&
        (roster_read((Span){file.data, file.size}, folder, settings, &roster, &problem) ||
         play_flags_refuse("roster", &problem));
    int status = is_good ? run(roster.bots, roster.count) : EXIT_USAGE;
    roster_free(&roster);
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
     "a sandbox, as a shell command: the program is added to it, and is $PROGRAM"},
    {"roster", "FILE", "play for each row of a roster's answer, in place of --token and COMMAND"},
    {"programs", "FOLDER", "with --roster: executables named after each external_id or player_id"},
    {0},
};

const Command BOT_COMMAND = {"bot", "Play a player's matches with a program", FLAGS, "COMMAND...",
                             check_and_run};

#include <curl/curl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/commands/bounds_flags.h"
#include "server/commands/play_flags.h"
#include "server/commands/remote_flags.h"
#include "server/programs/halt.h"
#include "server/programs/host/host.h"

static bool is_utf8(const char *text) {
    return unicode_valid_size(text, strlen(text)) == strlen(text);
}

static bool read_tournaments(const char *ids, HostSettings *settings) {
    if (!ids)
        return true;
    settings->tournaments = json_array();
    for (size_t size; is_utf8(ids) && *(ids += strspn(ids, ", ")); ids += size) {
        size = strcspn(ids, ", ");
        json_array_append_new(settings->tournaments, json_stringn(ids, size));
    }
    return json_array_size(settings->tournaments) ||
           command_fail(false, "--tournament takes ids, separated by commas");
}

static bool read_name(const Arguments *arguments, HostSettings *settings) {
    static char machine[HOST_NAME_MAX + 1];
    gethostname(machine, sizeof machine - 1);
    const char *given = argument_text(arguments, "name");
    settings->name = given ? given : machine;
    return is_utf8(settings->name) || command_fail(false, "--name takes text in UTF-8");
}

static bool read_settings(const Arguments *arguments, HostSettings *settings) {
    settings->server = remote_flags_server(arguments);
    settings->token = argument_text(arguments, "token");
    return settings->server && remote_flags_check_token(arguments) &&
           argument_number(arguments, "jobs", 1, HOST_MOST_JOBS, &settings->jobs) &&
           bounds_flags_read(arguments, &settings->bounds) &&
           read_tournaments(argument_text(arguments, "tournament"), settings) &&
           read_name(arguments, settings) && (settings->builder = play_flags_builder(arguments));
}

static int run(const HostSettings *settings) {
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return command_fail(EXIT_FAILURE, "libcurl cannot start");
    halt_prepare();
    bool is_fine = host_run(*settings);
    curl_global_cleanup();
    return is_fine ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int check_and_run(const Arguments *arguments) {
    HostSettings settings = {0};
    int status = read_settings(arguments, &settings) ? run(&settings) : EXIT_USAGE;
    building_close(settings.builder);
    json_decref(settings.tournaments);
    free((char *)settings.server);
    return status;
}

static const Flag FLAGS[] = {
    SERVER_FLAG,
    {"token", "TOKEN", "an organiser's token, or the admin's", .required = true},
    {"jobs", "N", "trials and games to have in hand at once; by default one for each core"},
    MEMORY_FLAG,
    PROCESSES_FLAG,
    LANGUAGES_FLAG,
    {"tournament", "ID,...", "serve only these tournaments", .is_list = true},
    {"name", "TEXT", "what organisers see this host as; by default the machine's name"},
    {0},
};

const Command HOST_COMMAND = {"host", "Build, try and play the programs of hosted tournaments",
                              FLAGS, NULL, check_and_run};

#include "tests/server/programs/host_fixture.h"

enum { PATIENCE_MS = 60000, POLL_INTERVAL_MS = 25, MOST_WORDS = 24 };

static size_t add_words(const char *words[MOST_WORDS], size_t count, const char *const more[]) {
    while (more && *more)
        words[count++] = *more++;
    return count;
}

const char *languages_file(const char *members) {
    const char *path = scratch_path("languages.json");
    file_write(path, quoted("{%s}", members));
    return path;
}

Process *hosting_start_at(const char *url, Client client, const char *const flags[],
                          const char *const environment[]) {
    const char *words[MOST_WORDS] = {0}, *variables[MOST_WORDS] = {0};
    add_words(words,
              add_words(words, 0,
                        WORDS(morpion_binary, "host", "--server", url, "--token", client.token)),
              flags);
    /* One that is killed cannot clear its builds away. */
    variables[0] = text("TMPDIR=%s", scratch_directory());
    variables[1] = text(
        "MORPION_LANGUAGES=%s",
        languages_file("'c': null, 'c++': null, 'java': null, 'javascript': null, 'rust': null"));
    add_words(variables, 2, environment);
    return process_start(words, variables);
}

Process *hosting_start(Client client, const char *const flags[]) {
    Process *host = hosting_start_at(client.server->address, client, flags, NULL);
    process_await_line(host, "hosting as ");
    return host;
}

bool hosting_can_build(Process *host, const char *language) {
    const char *languages = strstr(process_await_line(host, "hosting as "), "it can build ");
    require(languages, "the host does not say what it can build");
    return strstr(text("%s,", languages), text(" %s,", language));
}

void hosting_await_log(const Process *host, const char *part) {
    for (long start_ms = now_ms(); !strstr(file_read(host->err_path).data, part);
         sleep_ms(POLL_INTERVAL_MS))
        require(now_ms() - start_ms < PATIENCE_MS, "the host never says \"%s\"", part);
}

Process *hosting_stop(Process *host, int signal_number) {
    kill(host->pid, signal_number);
    return expect_exit(host, 0);
}

const char *pupil_source(const char *habit) {
    return text_replace(file_read(SOURCE_DIR "/tests/server/programs/pupil.py").data,
                        "HABIT = \"none\"", text("HABIT = \"%s\"", habit));
}

const char *hand_in_text(Tournament cup, Client entrant, const char *query, const char *source) {
    const char *path = text("/v1/tournaments/%s/programs?%s", cup.id, query);
    return reply_text(expect_status(request(entrant, "POST", path, source), 202), "id");
}

const char *hand_in_file(Tournament cup, Client entrant, const char *path) {
    const char *url = text("%s/v1/tournaments/%s/programs", entrant.server->address, cup.id);
    Process *curl =
        process_start(WORDS("curl", "-sS", "--fail-with-body", "--noproxy", "*", "--oauth2-bearer",
                            entrant.token, "-F", text("file=@%s", path), url),
                      NULL);
    const char *answer = expect_exit(curl, 0)->out;
    Reply *reply = reply_new(curl->command);
    buffer_append(&reply->body, answer, strlen(answer));
    reply_finish(reply);
    return reply_text(reply, "id");
}

Reply *await_trial(Tournament cup, const char *program) {
    for (long start_ms = now_ms();; sleep_ms(POLL_INTERVAL_MS)) {
        Reply *version = expect_status(get(cup.organiser, "/v1/programs/%s", program), 200);
        if (strcmp(reply_text(version, "status"), "waiting") != 0)
            return version;
        require(now_ms() - start_ms < PATIENCE_MS, "it is never tried:\n%s",
                reply_describe(version));
    }
}

static Client enter(Tournament cup, const char *name) {
    Client player = sign_up(cup.organiser.server, name);
    expect_status(tournament_act(cup, player, "join", ""), 200);
    hand_in_text(cup, player, "filename=bot.py", pupil_source("none"));
    return player;
}

Duel duel_open(const Server *server, const char *name) {
    Duel duel = {tournament_open(server, 0, HOSTED_AT_LEISURE)};
    duel.first = enter(duel.cup, name);
    duel.second = enter(duel.cup, "bob");
    return duel;
}

const char *duel_start(const Duel *duel) {
    expect_status(tournament_act(duel->cup, duel->cup.organiser, "start", ""), 200);
    return await_game_under_way(duel->cup, duel->first.name);
}

void duel_expect_played_out(const Duel *duel) {
    tournament_await_end(duel->cup);
    Reply *games =
        get(duel->cup.organiser, "/v1/matches?tournament=%s&status=finished", duel->cup.id);
    expect_json(games, 200, "{'items.#': 1, 'items.0.result.reason': 'line'}");
}

const char *await_game_under_way(Tournament cup, const char *name) {
    for (long start_ms = now_ms();; sleep_ms(POLL_INTERVAL_MS)) {
        Reply *games = expect_status(
            get(cup.organiser, "/v1/matches?tournament=%s&status=active&player=%s", cup.id, name),
            200);
        if (reply_number(games, "items.#") && reply_number(games, "items.0.ply") >= 2)
            return reply_text(games, "items.0.id");
        require(now_ms() - start_ms < PATIENCE_MS, "%s is never seen in the middle of a game",
                name);
    }
}

void expect_host_lost(const Server *server, const char *match) {
    expect_json(await_value(server, text("/v1/matches/%s", match), "status", "'aborted'"), 200,
                "{'aborted.reason': 'host_lost', 'result': null}");
}

void take_name(Client player, const char *name) {
    expect_status(request(player, "PATCH", "/v1/me", text("name=%s", name)), 200);
}

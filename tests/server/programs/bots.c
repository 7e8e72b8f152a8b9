/* The bots of docs/bots.md. */
#include "tests/support/harness.h"

#include <limits.h>

#define NO_PROXY WORDS("no_proxy=127.0.0.1", "NO_PROXY=127.0.0.1")

/* With a proxy that must not be used, since it is a port that takes no connection. */
static Process *bot_start(const char *file, Client player) {
    return process_start(WORDS(text("%s/docs/bots/%s", SOURCE_DIR, file),
                               text("http://%s", player.server->address), player.token),
                         WORDS("http_proxy=http://127.0.0.1:0", "no_proxy=", "NO_PROXY="));
}

static Reply *await_ply_or_end(Client client, const char *id, int ply) {
    Reply *match = get(client, "/v1/matches/%s", id);
    while (reply_number(match, "ply") < ply && json_is_null(reply_find(match, "result"))) {
        int version = reply_number(match, "version");
        match = get(client, "/v1/matches/%s?after=%d&timeout_s=60", id, version);
        require(reply_number(match, "version") > version, "nobody moves in\n%s",
                reply_describe(match));
    }
    return match;
}

/* Looks through a server on another port, where the bots cannot move meanwhile. */
static bool was_left_active(const char *db, const char *id) {
    Server *other = server_start((ServerOptions){.db = db});
    Reply *match = get(anonymous(other), "/v1/matches/%s", id);
    server_stop(other);
    return strcmp(reply_text(match, "status"), "active") == 0;
}

static void play_through_a_restart(Server *server, const char *host_file, const char *guest_file,
                                   const char *settings, void (*interrupt)(Server *)) {
    Client host = sign_up(server, "ada");
    Client guest = sign_up(server, "Zoé 2"); /* which has to be escaped in a query */
    Process *bots[] = {bot_start(host_file, host), bot_start(guest_file, guest)};
    const char *id;
    /* On a busy machine the bots may finish before the server is stopped. */
    for (bool in_mid_match = false; !in_mid_match; server_restart(server)) {
        id = reply_text(match_create(host, text("%s, 'opponent': '%s'", settings, guest.name)),
                        "id");
        await_ply_or_end(host, id, 4);
        interrupt(server);
        in_mid_match = was_left_active(server->db, id);
    }
    expect_json(await_ply_or_end(host, id, INT_MAX), 200, "{'status': 'finished'}");
    for (int i = 0; i < COUNT_OF(bots); i++) {
        require(!process_has_ended(bots[i]), "a bot gave up:\n%s", bots[i]->err);
        const char *log = file_read(bots[i]->err_path).data;
        require(!strstr(log, "\"code\""), "a bot's request was refused:\n%s", log);
    }
    server_verify(server);
}

SERVER_TEST(bots, finish_ultimate_through_a_crash) {
    play_through_a_restart(server, "bot.sh", "bot.py", "'game': 'ultimate'", server_kill);
}

SERVER_TEST(bots, finish_tempest_through_a_restart) {
    play_through_a_restart(server, "bot.py", "bot.sh",
                           "'game': 'tempest', 'options': {'max_plies': 24}", server_stop);
}

SERVER_TEST(bots, stop_when_their_token_is_refused) {
    const char *files[] = {"bot.sh", "bot.py"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        Process *bot = expect_exit(bot_start(files[i], with_token(anonymous(server), "wrong")), 1);
        require(strstr(bot->err, "unauthorized"), "%s gives no reason:\n%s", files[i], bot->err);
    }
}

PROCESS_TEST(bots, the_five_line_loop_plays_a_whole_match) {
    Server *server = server_start((ServerOptions){.flags = {"--admin-token", "the-admin-token"}});
    Client ada = sign_up(server, "ada");
    const char *id = reply_text(post(ada, "/v1/matchmaking", "{'game': 'ultimate'}"), "id");
    bot_start("bot.py", ada);
    /* The loop runs for as long as its token works, so its guest is removed after the match. */
    const char *remover =
        "guest=$(curl -sN $1/matches/$2/events | grep -o 'guest-[0-9]*' | tail -n 1)\n"
        "curl -fs -X DELETE $1/players/$guest -H 'Authorization: Bearer the-admin-token'";
    process_start(
        WORDS("bash", "-c", remover, "remover", text("http://%s/v1", server->address), id),
        NO_PROXY);
    const char *output = docs_run_block(server, "docs/bots.md", "five-lines");
    require(!strstr(output, "\"code\""), "a request was refused:\n%s", output);
    expect_json(get(ada, "/v1/matches/%s", id), 200, "{'status': 'finished'}");
}

/* Apart from their variables, bash reads these lines as cmd does. */
SERVER_TEST(bots, each_windows_line_posts_the_move) {
    Client ada = sign_up(server, "ada");
    Client bob = sign_up(server, "bob");
    char *lines = text_replace(docs_block("docs/bots.md", "windows"), "%TOKEN%", ada.token);
    for (int i = 0; i < 2; i++) {
        Match match = match_start(ada, bob, "'game': 'ultimate'");
        const char *line = text_replace(strsep(&lines, "\n"), "%MATCH%", match.id);
        line = text_replace(line, "127.0.0.1:8080", server->address);
        require(strstr(line, server->address), "this line calls another server: %s", line);
        expect_exit(process_start(WORDS("bash", "-c", line), NO_PROXY), 0);
        expect_json(match_show(match), 200, "{'ply': 1, 'last_move': 'e5'}");
    }
}

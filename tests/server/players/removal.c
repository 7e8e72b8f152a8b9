/* Removing players, and recovering those who are locked out. */
#include "tests/support/harness.h"

#define ADMIN_TOKEN "the-admin-token"
#define ADMIN_TEST(name)                                                                           \
    SCOPED_TEST(removal, name, Server *server,                                                     \
                server_start((ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN}}))

static Client admin(const Server *server) {
    return with_token(anonymous(server), ADMIN_TOKEN);
}

static void expect_removal_of_ada(Server *server, bool by_admin) {
    Match begun = match_of_ada_and_bob(server);
    Client ada = begun.x, bob = begun.o;
    Match fresh = match_start(ada, bob, "'game': 'ultimate'");
    Match over = match_run_script(ada, bob, &tempest_won_by_o_at_limit);
    match_play(begun, "e5 d4");
    match_play(fresh, "e5");
    expect_status(post(ada, "/v1/matchmaking", "{'game': 'ultimate'}"), 201);
    expect_status(match_create(bob, "'game': 'ultimate', 'opponent': 'ada'"), 201);

    expect_status(by_admin ? request(admin(server), "DELETE", "/v1/players/ADA", NULL)
                           : request(ada, "DELETE", "/v1/me", NULL),
                  204);
    const char *name = reply_text(match_show(over), "players.x.0");
    require(strncmp(name, "deleted-", strlen("deleted-")) == 0, "the history shows %s", name);
    for (int from_disk = 0; from_disk < 2; from_disk++) {
        if (from_disk)
            server_restart(server);
        expect_problem(get(ada, "/v1/me"), 401, "unauthorized");
        expect_problem(get(bob, "/v1/players/ada"), 404, "not_found");
        expect_json(match_show(begun), 200,
                    "{'players.x': ['%s'], 'result': {'winner': 'o', 'reason': 'resignation'}}",
                    name);
        expect_json(get(bob, "/v1/matches?status=aborted"), 200, "{'items.#': 3}");
        expect_json(get(bob, "/v1/matches/%s/moves", over.id), 200, "{'items.0.player': '%s'}",
                    name);
        expect_json(get(bob, "/v1/me"), 200, "{'scores.ultimate.won': 1, 'scores.tempest.won': 1}");
        Reply *all = get(bob, "/v1/matches");
        require(!strstr(all->body.data, "\"ada\""), "the name stays in\n%s", reply_describe(all));
    }
    expect_invalid(match_create(bob, text("'game': 'ultimate', 'opponent': '%s'", name)),
                   "opponent");
    expect_json(get(sign_up(server, "ada"), "/v1/matches?player=ada"), 200, "{'items': []}");
    server_verify(server);
}

SERVER_TEST(removal, of_oneself_ends_tokens_and_matches_and_hides_the_name) {
    expect_removal_of_ada(server, false);
}

ADMIN_TEST(by_the_admin_does_the_same) {
    expect_removal_of_ada(server, true);
}

SERVER_TEST(removal, shows_to_a_watcher_with_the_result) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5 d4");
    Reply *stream = request_begin(match.o, "GET", match_path(match.id, "events"), NULL);
    request_await_text(stream, "\"ada\"");
    expect_status(request(match.x, "DELETE", "/v1/me", NULL), 204);
    request_await_text(request_await_text(stream, "resignation"), "deleted-");
}

SERVER_TEST(removal, leaves_no_seat_to_a_request_that_races_it) {
    for (int round = 0; round < 10; round++) {
        Client ada = sign_up(server, "ada");
        Reply *before = request_begin(ada, "POST", "/v1/matches", "game=ultimate");
        Reply *removal = request_begin(ada, "DELETE", "/v1/me", NULL);
        Reply *after = request_begin(ada, "POST", "/v1/matchmaking", "game=ultimate");
        expect_status(request_await(removal), 204);
        request_await(before);
        request_await(after);
    }
    expect_json(get(anonymous(server), "/v1/matches?status=waiting"), 200, "{'items': []}");
    server_verify(server);
}

ADMIN_TEST(recovery_gives_a_token_and_ends_the_password_and_other_tokens) {
    Match match = match_of_ada_and_bob(server);
    expect_status(request(match.x, "PATCH", "/v1/me", "password=forgotten"), 200);
    Reply *recovered = expect_status(post(admin(server), "/v1/players/ada/tokens", "{}"), 201);
    Client ada = with_token(match.x, reply_text(recovered, "token"));
    expect_problem(get(match.x, "/v1/me"), 401, "unauthorized");
    expect_problem(
        post(anonymous(server), "/v1/tokens", "{'name': 'ada', 'password': 'forgotten'}"), 401,
        "unauthorized");
    expect_status(match_move(ada, match.id, "e5", 0), 200);
    expect_status(request(ada, "PATCH", "/v1/me", "password=remembered"), 200);
}

static void expect_both_refused(Client client, const char *name, int status, const char *code) {
    expect_problem(request(client, "DELETE", text("/v1/players/%s", name), NULL), status, code);
    expect_problem(post(client, text("/v1/players/%s/tokens", name), "{}"), status, code);
}

ADMIN_TEST(and_recovery_need_the_admin_token_and_a_present_player) {
    Match match = match_of_ada_and_bob(server);
    expect_both_refused(anonymous(server), "ada", 401, "unauthorized");
    expect_both_refused(match.o, "ada", 403, "forbidden");
    expect_both_refused(admin(server), "nobody", 404, "not_found");
    expect_status(request(match.x, "DELETE", "/v1/me", NULL), 204);
    expect_both_refused(admin(server), reply_text(match_show(match), "creator"), 404, "not_found");
}

SERVER_TEST(removal, nobody_is_the_admin_unless_a_token_is_set) {
    Client ada = sign_up(server, "ada");
    expect_both_refused(admin(server), "ada", 401, "unauthorized");
    expect_both_refused(with_header(anonymous(server), "Authorization: Bearer "), "ada", 401,
                        "unauthorized");
    expect_both_refused(ada, "ada", 403, "forbidden");
}

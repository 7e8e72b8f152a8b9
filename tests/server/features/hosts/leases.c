/* Hosts that leave, fall silent, or lose their right to serve. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/hosts.h"
#include "tests/support/time_travel.h"

#define ADMIN_TOKEN "an-admin-token-for-tests"
#define LEASE_TEST(name)                                                                           \
    SCOPED_TEST(host_leases, name, Server *server,                                                 \
                server_start_shifted((ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN}}))

static Reply *ask(Host host) {
    return request(host.owner, "POST", text("/v1/hosts/%s/tasks", host.id), NULL);
}

/* Takes a game, and makes both sides move. */
static const char *begin_game(Host host) {
    const char *id = reply_text(host_await_tasks(host, 1), "items.0.id");
    expect_status(host_report_game(host, id, host_moves(0, "e5 d4")), 204);
    return id;
}

static void expect_played_again(Tournament cup, const char *lost) {
    const Server *server = cup.organiser.server;
    await_value(server, text("/v1/matches/%s", lost), "status", "'aborted'");
    expect_json(get(anonymous(server), "/v1/matches/%s", lost), 200,
                "{'aborted.reason': 'host_lost'}");
    Host next = host_start(cup.organiser, "");
    Reply *tasks = expect_json(host_await_tasks(next, 1), 200,
                               "{'items.0.match.ply': 0, 'items.0.match.players.x': ['p1']}");
    expect_status(host_report_game(next, reply_text(tasks, "items.0.id"),
                                   host_moves(0, ultimate_won_by_x.moves)),
                  204);
    tournament_await_end(cup);
    expect_column(cup, "played", "1:1 2:1");
    expect_column(cup, "points", "1:1 2:0");
}

LEASE_TEST(a_silent_host_s_game_is_played_again) {
    Tournament cup = hosted_start(server, 2, "");
    Host host = host_start(cup.organiser, "");
    const char *id = begin_game(host);
    for (int times = 0; times < 4; times++) {
        time_pass(server, 4);
        expect_json(ask(host), 200, "{'items.0.id': '%s'}", id);
    }
    time_pass(server, 11);
    await_value(server, text("/v1/tournaments/%s/hosts", cup.id), "present", "false");
    expect_problem(ask(host), 404, "not_found");
    expect_problem(host_report_game(host, id, "'ply': 2, 'failure': {'cause': 'timeout'}"), 404,
                   "not_found");
    expect_played_again(cup, id);
    server_verify(server);
}

LEASE_TEST(so_is_that_of_one_that_leaves) {
    Tournament cup = hosted_start(server, 2, "");
    Host host = host_start(cup.organiser, "");
    const char *id = begin_game(host), *path = text("/v1/hosts/%s", host.id);
    expect_status(request(entrant(server, 1), "DELETE", path, NULL), 204);
    expect_json(ask(host), 200, "{'items.#': 1}");
    for (int times = 0; times < 2; times++)
        expect_status(request(host.owner, "DELETE", path, NULL), 204);
    expect_played_again(cup, id);
}

LEASE_TEST(or_that_has_trouble_of_its_own) {
    Tournament cup = hosted_start(server, 2, "");
    Host host = host_start(cup.organiser, "");
    const char *id = begin_game(host);
    expect_status(host_report_game(host, id, "'ply': 2, 'failure': {'cause': 'host'}"), 204);
    expect_played_again(cup, id);
}

LEASE_TEST(or_whose_owner_steps_down) {
    Client helper = sign_up(server, "helper");
    Tournament cup = hosted_start(server, 2, "'organisers': ['helper']");
    Host host = host_start(helper, "");
    const char *id = begin_game(host);
    expect_json(ask(host), 200, "{'items.0.tournament.is_own': false}");
    expect_status(request(helper, "POST", text("/v1/tournaments/%s/step-down", cup.id), NULL), 200);
    expect_problem(host_report_game(host, id, "'ply': 2, 'failure': {'cause': 'crash'}"), 404,
                   "not_found");
    expect_json(ask(host), 200, "{'items': []}");
    expect_played_again(cup, id);
}

LEASE_TEST(or_is_suspended) {
    Client helper = sign_up(server, "helper");
    Tournament cup = hosted_start(server, 2, "'organisers': ['helper']");
    Host host = host_start(helper, "");
    const char *id = begin_game(host);
    expect_status(
        request(with_token(helper, ADMIN_TOKEN), "PATCH", "/v1/players/helper", "suspended=true"),
        200);
    expect_problem(ask(host), 403, "suspended");
    time_pass(server, 11);
    expect_played_again(cup, id);
}

LEASE_TEST(an_outage_of_the_server_does_not_count) {
    Tournament cup = hosted_start(server, 2, "");
    Host host = host_start(cup.organiser, "");
    const char *id = begin_game(host);
    server_kill(server);
    time_pass(server, MINUTE_S);
    server_restart(server);
    expect_json(ask(host), 200, "{'items.0.id': '%s', 'items.0.match.ply': 2}", id);
    expect_status(host_report_game(host, id, host_moves(2, "a1")), 204);
}

LEASE_TEST(a_trial_goes_to_the_next_host) {
    Tournament cup = tournament_open(server, 1, HOSTED);
    const char *id = reply_text(host_hand_in(cup, 1, "# one"), "id");
    Host first = host_start(cup.organiser, "");
    host_await_tasks(first, 1);
    time_pass(server, 6);
    Host second = host_start(with_token(cup.organiser, ADMIN_TOKEN), "");
    expect_json(ask(second), 200, "{'items': []}");
    time_pass(server, 5);
    expect_json(host_await_tasks(second, 1), 200, "{'items.0.id': '%s', 'items.0.kind': 'trial'}",
                id);
    expect_problem(host_report_trial(first, id, "'status': 'failed'"), 404, "not_found");
    expect_json(get(cup.organiser, "/v1/programs/%s", id), 200, "{'status': 'waiting'}");
}

LEASE_TEST(a_stranger_s_long_game_makes_way_for_the_owner_s_own) {
    Tournament own = tournament_open(server, 1, HOSTED);
    Tournament other = hosted_start(server, 2, text("'organisers': ['%s']", own.organiser.name));
    Host host = host_start(own.organiser, "");
    const char *game = begin_game(host), *program = reply_text(host_hand_in(own, 1, "# own"), "id");
    expect_json(ask(host), 200, "{'items.0.id': '%s'}", game);
    for (int times = 0; times < 13; times++) {
        time_pass(server, 5);
        host_tasks(host);
    }
    expect_json(ask(host), 200, "{'items.#': 1, 'items.0.id': '%s'}", program);
    expect_played_again(other, game);
}

PROCESS_TEST(host_leases, a_restore_ends_them_all) {
    Server *server = server_start((ServerOptions){.db = scratch_path("site.db")});
    Tournament cup = hosted_start(server, 2, "");
    Host host = host_start(cup.organiser, "");
    const char *id = begin_game(host), *backup = scratch_path("backup.db");
    expect_exit(morpion("backup", "--db", server->db, "--to", backup), 0);
    expect_status(host_report_game(host, id, host_moves(2, "a1")), 204);
    server_stop(server);
    server->db = server->options.db = backup;
    server_restart(server);
    expect_problem(host_report_game(host, id, host_moves(2, "a1")), 404, "not_found");
    expect_problem(ask(host), 404, "not_found");
    expect_played_again(cup, id);
    server_verify(server);
}

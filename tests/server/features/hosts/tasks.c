/* Which host is given what. */
#include "tests/support/harness.h"
#include "tests/support/hosts.h"
#include "tests/support/time_travel.h"

#define RUST "'languages': ['python', 'rust']"

static void start(Tournament cup) {
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
}

static Reply *hosts_of(Tournament cup, Client client) {
    return get(client, "/v1/tournaments/%s/hosts", cup.id);
}

static void leave(Host host) {
    expect_status(request(host.owner, "DELETE", text("/v1/hosts/%s", host.id), NULL), 204);
}

SERVER_TEST(host_tasks, hosts_share_a_round_as_they_have_places) {
    Tournament cup = hosted_start(server, 8, "");
    expect_json(get(anonymous(server), "/v1/matches?tournament=%s", cup.id), 200, "{'items': []}");
    expect_json(hosts_of(cup, cup.organiser), 200, "{'present': false, 'items': []}");
    Host small = host_start(cup.organiser, ""), large = host_start(cup.organiser, "'jobs': 2");
    const char *id = reply_text(host_await_tasks(small, 1), "items.0.id");
    host_await_tasks(large, 2);
    expect_json(host_tasks(small), 200, "{'items.#': 1, 'items.0.id': '%s'}", id);
    expect_json(get(anonymous(server), "/v1/matches?tournament=%s", cup.id), 200, "{'items.#': 3}");
    expect_json(hosts_of(cup, cup.organiser), 200,
                "{'items.1': {'name': 'lab', 'jobs': 2, 'busy': 2, 'languages': ['python'], "
                "'cannot_build': []}}");
    expect_json(hosts_of(cup, entrant(server, 1)), 200, "{'present': true, 'items': []}");
    expect_status(host_report_game(small, id, host_moves(0, ultimate_won_by_x.moves)), 204);
    cr_assert_str_neq(reply_text(host_await_tasks(small, 1), "items.0.id"), id);
}

SERVER_TEST(host_tasks, are_only_of_tournaments_that_the_host_may_serve) {
    Tournament cup = hosted_start(server, 2, "");
    expect_json(host_tasks(host_start(entrant(server, 1), "")), 200, "{'items': []}");
    const char *other = reply_text(tournament_create(cup.organiser, HOSTED), "id");
    expect_json(host_tasks(host_start(cup.organiser, text("'tournaments': ['%s']", other))), 200,
                "{'items': []}");
    expect_json(hosts_of(cup, cup.organiser), 200, "{'present': false}");
    host_await_tasks(host_start(cup.organiser, text("'tournaments': ['%s', '%s']", other, cup.id)),
                     1);

    const char *plain = reply_text(tournament_create(cup.organiser, ""), "id");
    expect_invalid(post(cup.organiser, "/v1/hosts", "jobs=1&tournaments=%s", plain), "tournaments");
    expect_invalid(post(entrant(server, 1), "/v1/hosts", "jobs=1&tournaments=%s", cup.id),
                   "tournaments");
    expect_invalid(
        post(cup.organiser, "/v1/hosts", "{'jobs': 1, 'languages': ['%s']}", text_repeat("x", 33)),
        "languages");
}

SERVER_TEST(host_tasks, an_account_has_64_hosts) {
    Client ada = sign_up(server, "ada");
    for (int i = 0; i < 64; i++)
        host_start(ada, "");
    expect_problem(post(ada, "/v1/hosts", "jobs=1"), 429, "rate_limited");
}

SERVER_TEST(host_tasks, a_game_waits_for_the_version_that_was_handed_in_before_its_round) {
    Tournament cup = tournament_open(server, 2, HOSTED);
    host_make_ready(cup, 2);
    Reply *newer = host_hand_in(cup, 1, "# newer");
    start(cup);
    Host host = host_start(cup.organiser, "'jobs': 2");
    host_await_tasks(host, 1);
    expect_json(host_tasks(host), 200,
                "{'items.#': 1, 'items.0.kind': 'trial', 'items.0.game': 'ultimate', "
                "'items.0.opening': null}");
    expect_status(
        host_report_trial(host, reply_text(newer, "id"), "'status': 'ready', 'language': 'python'"),
        204);
    expect_json(host_await_tasks(host, 1), 200, "{'items.0.match.programs.x': '%s'}",
                reply_text(newer, "sha256"));
}

PROCESS_TEST(host_tasks, even_if_the_date_has_been_put_back_since) {
    Server *server = server_start_in_shifted_time();
    Tournament cup = tournament_open(server, 2, HOSTED);
    host_make_ready(cup, 2);
    host_hand_in(cup, 1, "# newer");
    time_shift(-HOUR_S, 0);
    server_restart(server);
    start(cup);
    Host host = host_start(cup.organiser, "'jobs': 2");
    host_await_tasks(host, 1);
    expect_json(host_tasks(host), 200, "{'items.#': 1, 'items.0.kind': 'trial'}");
}

SERVER_TEST(host_tasks, but_not_for_a_later_one) {
    Tournament cup = hosted_start(server, 2, text("'submissions_close_at': '%s'", date_in(3600)));
    sleep_ms(2);
    host_hand_in(cup, 1, "# later");
    expect_json(host_await_tasks(host_start(cup.organiser, "'jobs': 2"), 2), 200,
                "{'items.0.kind': 'game', 'items.1.kind': 'trial'}");
}

SERVER_TEST(host_tasks, one_without_a_ready_program_forfeits) {
    Tournament cup = tournament_open(server, 2, HOSTED);
    host_make_ready(cup, 1);
    const char *id = reply_text(host_hand_in(cup, 2, "# broken"), "id");
    start(cup);
    Host host = host_start(cup.organiser, "");
    host_await_tasks(host, 1);
    expect_status(host_report_trial(host, id, "'status': 'failed', 'log': 'No.'"), 204);
    expect_json(get(entrant(server, 2), "/v1/programs/%s", id), 200,
                "{'status': 'failed', 'log': 'No.'}");
    expect_json(host_tasks(host), 200, "{'items': []}");
    expect_json(tournament_await_end(cup), 200, "{'winners': ['p1']}");
    expect_json(get(anonymous(server), "/v1/export"), 200,
                "{'result.reason': 'forfeit', 'programs.o': null}");
    server_verify(server);
}

SERVER_TEST(host_tasks, a_language_goes_to_a_host_that_has_it) {
    Tournament cup = tournament_open(server, 2, HOSTED);
    host_make_ready(cup, 2);
    const char *id = reply_text(host_hand_in(cup, 2, "// rust"), "id");
    const char *lacks = "'status': 'lacks_language', 'language': 'rust', 'log': 'No Rust here.'";
    Host poor = host_start(cup.organiser, ""), rich = host_start(cup.organiser, RUST);
    host_await_tasks(poor, 1);
    expect_status(host_report_trial(poor, id, lacks), 204);
    expect_json(host_tasks(poor), 200, "{'items': []}");
    host_await_tasks(rich, 1);
    expect_status(host_report_trial(rich, id, "'status': 'ready', 'language': 'rust'"), 204);
    leave(rich);

    id = reply_text(host_hand_in(cup, 1, "// rust too"), "id");
    host_await_tasks(poor, 1);
    expect_status(host_report_trial(poor, id, lacks), 204);
    expect_json(get(cup.organiser, "/v1/programs/%s", id), 200,
                "{'status': 'failed', 'log': 'No Rust here.'}");
    start(cup);
    expect_json(host_tasks(poor), 200, "{'items': []}");
    expect_json(hosts_of(cup, cup.organiser), 200, "{'items.0.cannot_build': ['p2']}");
    host_await_tasks(host_start(cup.organiser, RUST), 1);
}

SERVER_TEST(host_tasks, a_ready_program_that_a_host_cannot_build_loses_nothing) {
    Tournament cup = hosted_start(server, 2, "");
    Host host = host_start(cup.organiser, "");
    const char *id = reply_text(host_await_tasks(host, 1), "items.0.id");
    expect_status(
        host_report_game(host, id, "'ply': 0, 'failure': {'cause': 'not_built', 'side': 'o'}"),
        204);
    await_value(server, text("/v1/tournaments/%s", cup.id), "games_waiting", "1");
    expect_json(host_tasks(host), 200, "{'items': []}");
    expect_json(hosts_of(cup, cup.organiser), 200, "{'items.0.cannot_build': ['p2']}");
    expect_json(host_await_tasks(host_start(cup.organiser, ""), 1), 200,
                "{'items.0.o.program.player': 'p2'}");
    leave(host);
    server_verify(server);
}

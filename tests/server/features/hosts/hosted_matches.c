/* A match that a host plays, and what a host may report of it. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/hosts.h"
#include "tests/support/time_travel.h"

#define TIMED "'clock': {'initial_ms': 1000, 'increment_ms': 5}, 'first_move_ms': null"

typedef struct {
    Tournament cup;
    Host host;
    const char *id;
    Reply *tasks;
} Game;

/* p1 is x, and p2 is o. */
static Game begin(const Server *server, const char *settings) {
    Game game = {hosted_start(server, 2, settings)};
    game.host = host_start(game.cup.organiser, "");
    game.tasks = host_await_tasks(game.host, 1);
    game.id = reply_text(game.tasks, "items.0.id");
    return game;
}

static Reply *report(Game game, const char *members) {
    return host_report_game(game.host, game.id, members);
}

static Reply *show(Game game) {
    return get(anonymous(game.host.owner.server), "/v1/matches/%s", game.id);
}

SERVER_TEST(hosted_matches, are_played_by_reports_and_say_which_versions_played) {
    Game game = begin(server, TIMED);
    const char *x = reply_text(game.tasks, "items.0.x.program.sha256");
    const char *o = reply_text(game.tasks, "items.0.o.program.sha256");
    cr_assert_str_neq(x, o);
    expect_json(game.tasks, 200,
                "{'items.0.kind': 'game', 'items.0.x.program.player': 'p1', 'items.0.opening': [], "
                "'items.0.tournament.is_own': true, 'items.0.match.ply': 0}");
    expect_status(report(game, host_moves(0, "f7 h2 d4")), 204);
    expect_json(
        show(game), 200,
        "{'status': 'active', 'ply': 3, 'to_move': [], 'clock.x_ms': 990, 'clock.o_ms': 995, "
        "'clock.deadline_at': null, 'expires_at': null, 'programs': {'x': '%s', 'o': '%s'}}",
        x, o);
    expect_status(report(game, text("%s, 'logs': {'o': '  a line\\n'}",
                                    host_moves(0, ultimate_won_by_x.moves))),
                  204);
    expect_json(show(game), 200, "{'result': %s}", ultimate_won_by_x.result);
    expect_json(get(anonymous(server), "%s", match_path(game.id, "moves")), 200,
                "{'items.0.think_ms': 10, 'items.7.think_ms': 10, 'items.7.player': 'p2'}");
    cr_assert_str_eq(get(entrant(server, 2), "%s", match_path(game.id, "log"))->body.data,
                     "  a line\n");
    expect_json(get(anonymous(server), "/v1/export"), 200, "{'programs': {'x': '%s', 'o': '%s'}}",
                x, o);
    cr_assert(
        strstr(get(anonymous(server), "/v1/export?format=csv")->body.data, text(",%s,%s", x, o)));
    expect_json(tournament_await_end(game.cup), 200, "{'winners': ['p1']}");
    expect_json(host_tasks(game.host), 200, "{'items': []}");
    expect_problem(report(game, "'ply': 37"), 404, "not_found");
    server_verify(server);
}

SERVER_TEST(hosted_matches, take_nothing_from_their_entrants) {
    Game game = begin(server, "");
    Client p1 = entrant(server, 1);
    expect_problem(match_move(p1, game.id, "e5", 0), 403, "hosted");
    expect_problem(match_act(p1, game.id, "resign"), 403, "hosted");
    expect_problem(post(p1, match_path(game.id, "draw"), "action=offer"), 403, "hosted");
    expect_problem(match_act(p1, game.id, "abort"), 403, "forbidden");
    expect_status(get(p1, "/v1/me/turn?timeout_s=0"), 204);
    expect_status(post(p1, "/v1/games/ultimate/analysis", "moves=e5&time_ms=10"), 200);
    expect_problem(host_report_game((Host){game.host.id, p1}, game.id, host_moves(0, "e5")), 404,
                   "not_found");
    expect_problem(
        host_report_game(host_start(game.cup.organiser, ""), game.id, host_moves(0, "e5")), 404,
        "not_found");
    expect_json(show(game), 200, "{'version': 1}");
}

SERVER_TEST(hosted_matches, a_wrong_report_changes_nothing) {
    Game game = begin(server, TIMED);
    expect_status(report(game, host_moves(0, "f7 h2")), 204);
    expect_status(report(game, host_moves(0, "f7 h2")), 204);
    expect_status(report(game, host_moves(0, "f7")), 204);
    expect_problem(report(game, host_moves(3, "b3")), 409, "stale_ply");
    expect_problem(report(game, host_moves(0, "e5 d4 a1")), 409, "stale_ply");
    expect_problem(report(game, "'ply': 1, 'failure': {'cause': 'crash'}"), 409, "stale_ply");
    expect_problem(report(game, host_moves(2, "d4 d4")), 422, "illegal_move");
    expect_invalid(report(game, "'ply': 2, 'moves': [{'move': 'd4', 'think_ms': 996}]"), "moves");
    expect_invalid(report(game, host_moves(0, text("%s a1", ultimate_won_by_x.moves))), "moves");
    expect_invalid(report(game, text("%s, 'failure': {'cause': 'crash'}",
                                     host_moves(0, ultimate_won_by_x.moves))),
                   "failure");
    expect_invalid(report(game, "'ply': 2, 'failure': {'cause': 'not_built'}"), "failure.side");
    expect_invalid(report(game, "'ply': 2, 'failure': {'cause': 'crash', 'detail': 'a\\nb'}"),
                   "failure.detail");
    expect_json(show(game), 200, "{'version': 2, 'ply': 2}");
}

SERVER_TEST(hosted_matches, a_failure_loses_for_the_side_to_move) {
    Game game = begin(server, TIMED ", 'games_per_pairing': 2");
    expect_status(report(game, text("%s, 'failure': {'cause': 'crash', 'detail': 'It fell'}",
                                    host_moves(0, "e5"))),
                  204);
    expect_json(get(game.cup.organiser, "/v1/matches/%s", game.id), 200,
                "{'result': {'winner': 'x', 'reason': 'resignation', 'cause': 'crash', 'detail': "
                "'It fell'}}");
    game.id = reply_text(host_await_tasks(game.host, 1), "items.0.id");
    expect_status(report(game, "'ply': 0, 'failure': {'cause': 'timeout'}"), 204);
    expect_json(
        show(game), 200,
        "{'players.x': ['p2'], 'result': {'winner': 'o', 'reason': 'timeout'}, 'clock.x_ms': 0}");
    tournament_await_end(game.cup);
    expect_json(get(game.cup.organiser, "/v1/tournaments/%s/standings", game.cup.id), 200,
                "{'items.1.name': 'p2', 'items.1.failures': 1, 'items.1.played': 2}");
    server_verify(server);
}

PROCESS_TEST(hosted_matches, have_no_clock_that_runs_on_the_server) {
    Server *server = server_start_in_shifted_time();
    Game game = begin(server, "'clock': {'per_move_ms': 100}, 'first_move_ms': null");
    time_pass(server, 2);
    expect_json(show(game), 200, "{'status': 'active', 'clock.x_ms': 100}");
    expect_status(report(game, host_moves(0, "e5")), 204);
    time_pass(server, 2);
    expect_json(post(game.cup.organiser, match_path(game.id, "adjudicate"), "winner=o"), 200,
                "{'clock.o_ms': 100}");
    expect_json(host_tasks(game.host), 200, "{'items': []}");
}

SERVER_TEST(hosted_matches, the_host_plays_for_the_computer_too) {
    Tournament cup = tournament_open(server, 1, HOSTED ", 'seeds': ['computer-1']");
    host_make_ready(cup, 1);
    expect_status(tournament_act(cup, cup.organiser, "join", "'computer': 1"), 200);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    Game game = {cup, host_start(cup.organiser, "")};
    game.tasks = expect_json(host_await_tasks(game.host, 1), 200,
                             "{'items.0.x': {'computer': 1}, 'items.0.match.programs.x': null}");
    game.id = reply_text(game.tasks, "items.0.id");
    expect_status(report(game, host_moves(0, ultimate_won_by_x.moves)), 204);
    expect_json(tournament_await_end(cup), 200, "{'winners': ['computer-1']}");
    server_verify(server);
}

SERVER_TEST(hosted_matches, one_without_a_host_is_found_by_verify) {
    Game game = begin(server, "");
    expect_named(tamper_and_verify(server, "DELETE FROM host_tasks"), game.id);
}

/* GET /v1/me/turn */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/waiting.h"

static Reply *begin_waiting(Client client, const char *query) {
    const char *path = text("/v1/me/turn?timeout_s=60%s", query);
    return still_waiting(client.server, request_begin(client, "GET", path, NULL));
}

static Match start_with_clock(Match players, const char *clock) {
    return match_start(players.x, players.o, text("'game': 'ultimate', 'clock': %s", clock));
}

SERVER_TEST(turns, there_is_no_content_unless_the_caller_is_to_move) {
    Match match = match_of_ada_and_bob(server);
    expect_status(match_create(match.o, "'game': 'ultimate', 'side': 'x'"), 201);
    expect_json(get(match.x, "/v1/me/turn"), 200, "{'id': '%s', 'you': 'x'}", match.id);
    Reply *none = expect_status(get(match.o, "/v1/me/turn?timeout_s=0"), 204);
    require(none->body.size == 0, "%s", reply_describe(none));
    expect_status(match_act(match.o, match.id, "resign"), 200);
    expect_status(get(match.x, "/v1/me/turn?timeout_s=0"), 204);
}

SERVER_TEST(turns, it_waits_through_other_changes_for_a_start_or_a_move) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Reply *first = begin_waiting(ada, ""), *second = begin_waiting(bob, "");
    Match match = match_start(ada, bob, "'game': 'ultimate'");
    expect_json(request_await(first), 200, "{'id': '%s', 'status': 'active'}", match.id);
    expect_status(post(ada, match_path(match.id, "draw"), "action=offer"), 200);
    still_waiting(server, second);
    match_play(match, "e5");
    expect_json(request_await(second), 200, "{'turn': 'o', 'last_move': 'e5'}");
}

PROCESS_TEST(turns, the_nearest_deadline_comes_first_and_then_the_longest_wait) {
    Server *server = server_start_in_shifted_time();
    Match oldest = match_of_ada_and_bob(server);
    Match waited = start_with_clock(oldest, "null");
    Match far = start_with_clock(oldest, "{'per_move_ms': 7200000}");
    Match near = start_with_clock(oldest, "{'initial_ms': 3600000}");
    time_pass(server, 40 * MINUTE_S);
    Match short_but_late = start_with_clock(oldest, "{'per_move_ms': 1800000}");
    match_play(oldest, "e5 d4");

    const Match order[] = {near, short_but_late, far, waited, oldest};
    server_restart(server);
    for (int i = 0; i < COUNT_OF(order); i++) {
        expect_json(get(oldest.x, "/v1/me/turn"), 200, "{'id': '%s'}", order[i].id);
        expect_status(match_act(oldest.x, order[i].id, "resign"), 200);
    }
}

SERVER_TEST(turns, the_game_filter_holds_both_at_once_and_while_waiting) {
    Match ultimate = match_of_ada_and_bob(server);
    Reply *poll = begin_waiting(ultimate.x, "&game=tempest");
    match_play(ultimate, "e5 d4");
    still_waiting(server, poll);
    Match tempest = match_start(ultimate.x, ultimate.o, "'game': 'tempest'");
    expect_json(request_await(poll), 200, "{'id': '%s'}", tempest.id);
    expect_json(get(ultimate.x, "/v1/me/turn?game=tempest"), 200, "{'id': '%s'}", tempest.id);
    expect_json(get(ultimate.x, "/v1/me/turn?game=ultimate"), 200, "{'id': '%s'}", ultimate.id);
}

PROCESS_TEST(turns, there_is_no_content_when_the_time_is_up) {
    Server *server = server_start_in_shifted_time();
    Reply *poll = begin_waiting(sign_up(server, "ada"), "");
    time_pass(server, 60);
    expect_status(request_await(poll), 204);
}

SERVER_TEST(turns, bad_requests_are_refused) {
    Client ada = sign_up(server, "ada");
    expect_problem(get(anonymous(server), "/v1/me/turn"), 401, "unauthorized");
    expect_invalid(get(ada, "/v1/me/turn?game=chess"), "game");
    expect_invalid(get(ada, "/v1/me/turn?timeout_s=61"), "timeout_s");
}

/* GET /v1/matches/{id}?after= */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/waiting.h"

SERVER_TEST(long_polls, a_newer_version_or_no_time_answers_without_a_change) {
    Match match = match_of_ada_and_bob(server);
    expect_json(request_await(poll_begin(match.o, match.id, 1)), 200, "{'version': 2, 'you': 'o'}");
    expect_same(get(anonymous(server), "/v1/matches/%s?after=2&timeout_s=0", match.id),
                match_show(match), "");
}

SERVER_TEST(long_polls, one_move_answers_everyone_from_their_own_side) {
    Match match = match_of_ada_and_bob(server);
    Reply *x = poll_begin(match.x, match.id, 2), *o = poll_begin(match.o, match.id, 2);
    Reply *spectator = still_waiting(server, poll_begin(anonymous(server), match.id, 2));
    match_play(match, "e5");
    expect_json(request_await(x), 200, "{'version': 3, 'you': 'x'}");
    expect_json(request_await(o), 200, "{'version': 3, 'you': 'o'}");
    expect_same(request_await(spectator), match_show(match), "");
}

SERVER_TEST(long_polls, only_a_greater_version_of_that_match_answers) {
    Match match = match_of_ada_and_bob(server);
    Reply *poll = still_waiting(server, poll_begin(match.o, match.id, 3));
    match_play(match_start(match.x, match.o, "'game': 'ultimate'"), "e5 d4 a1");
    match_play(match, "e5");
    expect_status(match_move(match.o, match.id, "a1", 1), 422);
    still_waiting(server, poll);
    match_play(match, "d4");
    expect_json(request_await(poll), 200, "{'id': '%s', 'version': 4}", match.id);
}

SERVER_TEST(long_polls, a_finished_match_shows_a_later_rematch_offer) {
    Match match = match_of_ada_and_bob(server);
    expect_json(match_act(match.x, match.id, "resign"), 200, "{'version': 3}");
    Reply *poll = still_waiting(server, poll_begin(match.o, match.id, 3));
    const char *offer = reply_text(match_act(match.x, match.id, "rematch"), "id");
    expect_json(request_await(poll), 200, "{'version': 4, 'rematch': '%s'}", offer);
}

PROCESS_TEST(long_polls, the_unchanged_match_comes_after_30_seconds_by_default) {
    Server *server = server_start_in_shifted_time();
    Match match = match_of_ada_and_bob(server);
    Reply *longer = poll_begin(match.o, match.id, 2);
    Reply *poll = request_begin(match.o, "GET", text("/v1/matches/%s?after=2", match.id), NULL);
    still_waiting(server, poll);
    time_pass(server, 20);
    still_waiting(server, poll);
    time_pass(server, 10);
    expect_json(request_await(poll), 200, "{'version': 2}");
    still_waiting(server, longer);
}

SERVER_TEST(long_polls, bad_requests_are_refused_and_not_kept_waiting) {
    Match match = match_of_ada_and_bob(server);
    expect_invalid(get(match.x, "/v1/matches/%s?after=2&timeout_s=61", match.id), "timeout_s");
    expect_invalid(get(match.x, "/v1/matches/%s?after=2&timeout_s=-1", match.id), "timeout_s");
    expect_invalid(get(match.x, "/v1/matches/%s?after=soon", match.id), "after");
    expect_problem(get(match.x, "/v1/matches/nowhere?after=2"), 404, "not_found");
}

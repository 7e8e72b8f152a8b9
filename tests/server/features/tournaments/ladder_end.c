/* Moving the end of a ladder that is running. */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

static Tournament start_ladder(const Server *server) {
    return tournament_start(
        server, 2,
        text("'format': 'ladder', 'round_delay_ms': 0, 'ends_at': '%s'", date_in(10L * MINUTE_S)));
}

static Reply *end_in(Tournament ladder, long seconds) {
    return tournament_change(ladder, text("'ends_at': '%s'", date_in(seconds)));
}

PROCESS_TEST(ladder_end, can_be_later_or_sooner) {
    Server *server = server_start_in_shifted_time();
    Tournament longer = start_ladder(server), shorter = start_ladder(server);
    expect_status(end_in(longer, HOUR_S), 200);
    expect_json(end_in(shorter, 2L * MINUTE_S), 200, "{'status': 'running'}");
    time_pass(server, 3L * MINUTE_S);
    tournament_await_end(shorter);
    time_pass(server, 20L * MINUTE_S);
    expect_json(tournament_act(longer, entrant(server, 3), "join", ""), 200,
                "{'status': 'running'}");
    server_restart(server);
    time_pass(server, HOUR_S);
    tournament_await_end(longer);
    server_verify(server);
}

SERVER_TEST(ladder_end, a_time_that_is_past_means_now) {
    const char *const ends[] = {"now", date_in(-DAY_S), "1970-01-01"};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        Tournament ladder = start_ladder(server);
        if (i == 1)
            expect_status(tournament_act(ladder, ladder.organiser, "pause", ""), 200);
        Reply *ended = expect_json(tournament_change(ladder, text("'ends_at': '%s'", ends[i])), 200,
                                   "{'status': 'finished', 'paused': false}");
        cr_assert_eq(reply_time_ms(ended, "ends_at"), reply_time_ms(ended, "finished_at"));
        expect_problem(end_in(ladder, HOUR_S), 409, "tournament_over");
    }
    server_verify(server);
}

SERVER_TEST(ladder_end, lets_the_last_games_finish_and_can_be_undone_meanwhile) {
    Tournament ladder = start_ladder(server);
    entrant_attend(server, 1);
    entrant_attend(server, 2);
    tournament_match(ladder, 1);
    Reply *closed =
        expect_json(tournament_change(ladder, "'ends_at': 'now'"), 200, "{'status': 'running'}");
    expect_problem(tournament_act(ladder, entrant(server, 3), "join", ""), 409, "tournament_over");
    expect_same(tournament_change(ladder, "'ends_at': 'now'"), closed, "ends_at");
    expect_status(end_in(ladder, HOUR_S), 200);
    expect_status(tournament_act(ladder, entrant(server, 3), "join", ""), 200);
    tournament_win(ladder, 1);
    tournament_match(ladder, 1);
    expect_status(tournament_change(ladder, "'ends_at': 'now'"), 200);
    tournament_win(ladder, 1);
    expect_json(tournament_await_end(ladder), 200, "{'winners': ['p1'], 'round': 2}");
    server_verify(server);
}

SERVER_TEST(ladder_end, is_checked) {
    Tournament ladder = start_ladder(server);
    Reply *before = tournament_get(ladder, "");
    expect_invalid(end_in(ladder, 367L * DAY_S), "ends_at");
    expect_problem(tournament_change(ladder, "'ends_at': 'now', 'rated': true"), 409,
                   "already_started");
    expect_problem(
        request(entrant(server, 1), "PATCH", text("/v1/tournaments/%s", ladder.id), "ends_at=now"),
        403, "not_the_organiser");
    expect_same(tournament_get(ladder, ""), before, "");
    expect_problem(end_in(tournament_start(server, 2, ""), HOUR_S), 409, "already_started");
    Tournament open =
        tournament_open(server, 0, text("'format': 'ladder', 'ends_at': '%s'", date_in(HOUR_S)));
    expect_invalid(tournament_change(open, "'ends_at': 'now'"), "ends_at");
}

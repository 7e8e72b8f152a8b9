/* A tournament's set start, its pauses, changes to its settings, and its stream. */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

PROCESS_TEST(schedules, a_set_start_outlasts_a_restart_and_cancels_an_empty_event) {
    Server *server = server_start_in_shifted_time();
    const char *settings = text("'starts_at': '%s'", date_in(HOUR_S));
    Tournament full = tournament_open(server, 2, settings),
               empty = tournament_open(server, 1, settings),
               put_off = tournament_open(server, 2, settings);
    expect_json(tournament_change(put_off, "'starts_at': null"), 200, "{'starts_at': null}");
    server_restart(server);
    expect_json(tournament_get(full, ""), 200, "{'status': 'open'}");
    time_pass(server, HOUR_S + 1);
    tournament_await_round(full, 1);
    await_value(server, text("/v1/tournaments/%s", empty.id), "status", "'cancelled'");
    expect_json(tournament_get(put_off, ""), 200, "{'status': 'open'}");
    server_verify(server);
}

SERVER_TEST(schedules, settings_change_until_the_start) {
    Tournament cup = tournament_open(server, 2, "");
    expect_invalid(tournament_change(cup, "'format': 'swiss'"), "rounds");
    expect_json(
        tournament_change(
            cup,
            "'format': 'swiss', 'rounds': 1, 'opening_plies': 4, 'clock': {'per_move_ms': 99000}"),
        200, "{'rounds': 1, 'clock.per_move_ms': 99000, 'name': 'Cup'}");
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    expect_json(match_show(tournament_match(cup, 1)), 200,
                "{'ply': 4, 'clock.per_move_ms': 99000}");
    expect_problem(tournament_change(cup, "'rounds': 2"), 409, "already_started");
    expect_status(tournament_change(cup, "'name': 'Final'"), 200);
}

SERVER_TEST(schedules, a_pause_holds_back_the_next_round_alone) {
    Tournament cup = tournament_start(server, 4, "");
    expect_problem(tournament_act(cup, entrant(server, 1), "pause", ""), 403, "not_the_organiser");
    expect_json(tournament_act(cup, cup.organiser, "pause", ""), 200, "{'paused': true}");
    tournament_favourites_win(cup, 1);
    server_restart(server);
    expect_json(tournament_get(cup, ""), 200,
                "{'paused': true, 'round': 1, 'next_round_at': null}");
    expect_json(tournament_act(cup, cup.organiser, "resume", ""), 200, "{'paused': false}");
    tournament_await_round(cup, 2);
    server_verify(server);
}

static Reply *next_change(Events *events) {
    Reply *event = events_next(events);
    return expect_header(event, "event", "tournament");
}

SERVER_TEST(schedules, the_stream_tells_of_results_and_of_changes) {
    Tournament cup = tournament_start(server, 4, "");
    Events events = events_open(anonymous(server), text("/v1/tournaments/%s/events", cup.id));
    expect_json(next_change(&events), 200, "{'round': 1, 'withdrawn': []}");
    tournament_win(cup, 1);
    expect_json(next_change(&events), 200, "{'round': 1}");
    expect_status(tournament_change(cup, "'name': 'Final'"), 200);
    expect_json(next_change(&events), 200, "{'name': 'Final'}");
    expect_problem(get(anonymous(server), "/v1/tournaments/none/events"), 404, "not_found");
}

SERVER_TEST(schedules, the_stream_shows_boards_on_request) {
    Tournament cup = tournament_start(server, 2, "");
    Events events =
        events_open(anonymous(server), text("/v1/tournaments/%s/events?boards=3", cup.id));
    expect_json(expect_header(events_next(&events), "event", "boards"), 200,
                "{'items.#': 1, 'items.0.ply': 0}");
    next_change(&events);
    match_play(tournament_match(cup, 1), "e5");
    expect_json(events_next(&events), 200, "{'items.0.last_move': 'e5'}");
    tournament_win(cup, 1);
    expect_json(events_next(&events), 200, "{'items': []}");
}

PROCESS_TEST(schedules, a_pause_never_brings_a_round_forward) {
    Server *server = server_start_in_shifted_time();
    Tournament cup = tournament_start(server, 4, "'round_delay_ms': 1800000");
    tournament_favourites_win(cup, 1);
    Reply *announced = tournament_get(cup, "");
    expect_status(tournament_act(cup, cup.organiser, "pause", ""), 200);
    server_restart(server);
    expect_same(tournament_act(cup, cup.organiser, "resume", ""), announced, "next_round_at");
    time_pass(server, HOUR_S / 2);
    tournament_await_round(cup, 2);

    /* This break begins during the pause. */
    expect_status(tournament_act(cup, cup.organiser, "pause", ""), 200);
    tournament_win(cup, 1);
    Match last = tournament_win(cup, 3);
    Reply *resumed = tournament_act(cup, cup.organiser, "resume", "");
    cr_assert_eq(reply_time_ms(resumed, "next_round_at"),
                 reply_time_ms(match_show(last), "finished_at") + 1800000);
    expect_status(tournament_act(cup, cup.organiser, "pause", ""), 200);
    time_pass(server, HOUR_S);
    expect_status(tournament_act(cup, cup.organiser, "resume", ""), 200);
    tournament_await_round(cup, 3);
}

SERVER_TEST(schedules, an_early_start_moves_starts_at) {
    Tournament cup = tournament_open(server, 2, text("'starts_at': '%s'", date_in(HOUR_S)));
    Reply *started = tournament_act(cup, cup.organiser, "start", "");
    cr_assert_eq(reply_time_ms(started, "starts_at"), reply_time_ms(started, "started_at"));
}

SERVER_TEST(schedules, defaults_follow_the_format_and_the_clock_and_given_values_stay) {
    const char *ladder = text("'format': 'ladder', 'ends_at': '%s'", date_in(HOUR_S));
    Tournament cup = tournament_open(server, 0, text("%s, 'first_move_ms': null", ladder));
    expect_json(tournament_get(cup, ""), 200,
                "{'first_move_ms': 86400000, 'round_delay_ms': 10000, "
                "'defaults': ['first_move_ms', 'round_delay_ms']}");
    expect_json(
        tournament_change(cup, "'format': 'swiss', 'rounds': 3, 'clock': {'per_move_ms': 5000}"),
        200, "{'first_move_ms': 60000, 'round_delay_ms': 0}");
    expect_json(tournament_change(cup, "'first_move_ms': 60000, 'round_delay_ms': 0"), 200,
                "{'defaults': []}");
    expect_json(tournament_change(cup, text("%s, 'clock': {'per_move_ms': 90000}", ladder)), 200,
                "{'first_move_ms': 60000, 'round_delay_ms': 0}");
    expect_json(tournament_change(cup, "'first_move_ms': null, 'round_delay_ms': null"), 200,
                "{'first_move_ms': 90000, 'round_delay_ms': 10000}");
}

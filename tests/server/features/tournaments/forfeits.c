/* Entrants who do not show up. Each has an hour for a first move. */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

#define FORFEIT_TEST(name)                                                                         \
    SCOPED_TEST(forfeits, name, Server *server, server_start_in_shifted_time())

static void expect_ending(Match match, const char *winner, const char *reason) {
    Reply *ended =
        await_value(match.x.server, text("/v1/matches/%s", match.id), "status", "'finished'");
    expect_json(ended, 200, "{'result': {'winner': %s, 'reason': '%s'}}", winner, reason);
}

static void expect_forfeit_in_an_hour(Match match, const char *winner) {
    time_pass(match.x.server, HOUR_S + 1);
    expect_ending(match, winner, "forfeit");
}

/* A request in the very millisecond of the start would count as showing up. */
static Tournament start_unattended(const Server *server, int count) {
    Tournament cup = tournament_open(server, count, "");
    time_pass(server, 1);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    return cup;
}

static void show_up(Client client) {
    expect_status(get(client, "/v1/me"), 200);
}

FORFEIT_TEST(x_alone_forfeits_if_o_has_made_any_request) {
    Tournament cup = start_unattended(server, 2);
    Match match = tournament_match(cup, 1);
    show_up(match.o);
    expect_forfeit_in_an_hour(match, "'o'");
    tournament_await_end(cup);
    expect_json(
        expect_column(cup, "points", "2:1 1:0"), 200,
        "{'items.0.rounds.0.kind': 'forfeit_win', 'items.1.rounds.0.kind': 'forfeit_loss'}");
    server_verify(server);
}

FORFEIT_TEST(both_forfeit_if_o_has_made_none) {
    Tournament cup = start_unattended(server, 2);
    Match match = tournament_match(cup, 1);
    show_up(match.x);
    expect_forfeit_in_an_hour(match, "null");
    tournament_await_end(cup);
    expect_column(cup, "points", "1:0 2:0");
    expect_column(cup, "lost", "1:1 2:1");
    for (int number = 1; number <= 2; number++)
        expect_json(get(entrant(server, number), "/v1/me"), 200,
                    "{'scores.ultimate.lost': 1, 'scores.ultimate.drawn': 0}");
    server_verify(server);
}

FORFEIT_TEST(a_wait_from_before_the_match_counts_as_being_there) {
    Tournament cup = tournament_open(server, 2, "");
    Reply *wait = request_begin(entrant(server, 2), "GET", "/v1/me/turn?timeout_s=60", NULL);
    still_waiting(server, wait);
    time_pass(server, 1);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    expect_forfeit_in_an_hour(tournament_match(cup, 1), "'o'");
}

FORFEIT_TEST(a_restart_remembers_who_had_come_and_charges_nobody) {
    Tournament cup = start_unattended(server, 4);
    Match attended = tournament_match(cup, 1), deserted = tournament_match(cup, 2);
    show_up(attended.o);
    time_pass(server, 10 * MINUTE_S);
    /* Writes are made in order, so whatever the visit caused is on disk after this one. */
    sign_up(server, "ada");
    server_kill(server);
    time_pass(server, DAY_S);
    server_restart(server);
    expect_json(match_show(attended), 200, "{'status': 'active'}");
    expect_forfeit_in_an_hour(attended, "'o'");
    expect_ending(deserted, "null", "forfeit");
}

FORFEIT_TEST(o_forfeits_by_not_answering_the_first_move) {
    Match match = tournament_match(tournament_start(server, 2, ""), 1);
    match_play(match, "e5");
    expect_forfeit_in_an_hour(match, "'x'");
}

FORFEIT_TEST(a_clock_that_is_shorter_than_the_default_first_move_ms_forfeits_too) {
    Tournament cup =
        tournament_start(server, 2, "'clock': {'initial_ms': 30000}, 'first_move_ms': null");
    Match match = tournament_match(cup, 1);
    show_up(match.o);
    time_pass(server, 31);
    expect_json(match_act(match.x, match.id, "resign"), 409, "{'code': 'match_over'}");
    expect_ending(match, "'o'", "forfeit");
}

FORFEIT_TEST(a_first_move_ms_that_was_given_is_the_time_that_each_side_gets) {
    const char *const clocks[] = {"{'per_move_ms': 600000}", "{'initial_ms': 600000}"};
    for (int i = 0; i < COUNT_OF(clocks); i++) {
        Tournament cup = tournament_start(server, 2, text("'clock': %s", clocks[i]));
        Match match = tournament_match(cup, 1);
        time_pass(server, HOUR_S - MINUTE_S);
        expect_json(match_play(match, "e5"), 200, "{'clock.x_ms': 600000}");
        time_pass(server, HOUR_S - MINUTE_S);
        expect_json(match_show(match), 200, "{'status': 'active'}");
        time_pass(server, MINUTE_S + 1);
        expect_ending(match, "'x'", "forfeit");
    }
    server_verify(server);
}

FORFEIT_TEST(after_a_first_move_only_the_clock_counts) {
    Match match = tournament_match(tournament_start(server, 2, ""), 1);
    match_play(match, "e5 d4");
    time_pass(server, 2 * HOUR_S);
    match_play(match, "a1");
    time_pass(server, DAY_S + 1);
    expect_ending(match, "'x'", "timeout");
}

/* p1 comes, and moves if it is x. p2 stays away. */
static void p2_misses_a_round(Tournament cup) {
    Match match = tournament_match(cup, 1);
    bool first = strcmp(match.x.name, "p1") == 0;
    if (first)
        match_play(match, "e5");
    else
        show_up(match.o);
    expect_forfeit_in_an_hour(match, first ? "'x'" : "'o'");
}

FORFEIT_TEST(only_two_rounds_in_a_row_withdraw_from_a_swiss) {
    Tournament cup = tournament_start(server, 2, "'format': 'swiss', 'rounds': 6");
    p2_misses_a_round(cup);
    tournament_win(cup, 1);
    p2_misses_a_round(cup);
    expect_json(tournament_await_round(cup, 4), 200, "{'withdrawn': []}");
    p2_misses_a_round(cup);
    expect_json(tournament_await_end(cup), 200, "{'withdrawn': ['p2']}");
    expect_column(cup, "played", "1:4 2:4");
    server_verify(server);
}

FORFEIT_TEST(a_swiss_pairs_an_entrant_who_comes_back_after_being_withdrawn) {
    Tournament cup =
        tournament_start(server, 2, "'format': 'swiss', 'rounds': 3, 'round_delay_ms': 600000");
    p2_misses_a_round(cup);
    time_pass(server, 11 * MINUTE_S);
    p2_misses_a_round(cup);
    expect_json(tournament_get(cup, ""), 200, "{'withdrawn': ['p2']}");
    expect_json(tournament_act(cup, entrant(server, 2), "join", ""), 200, "{'withdrawn': []}");
    time_pass(server, 11 * MINUTE_S);
    tournament_win(cup, 2);
    tournament_await_end(cup);
    expect_column(cup, "points", "1:2 2:1");
}

SERVER_TEST(forfeits, every_format_ends_by_itself_when_nobody_comes) {
    const char *formats[] = {"'round_robin'", "'knockout'", "'swiss', 'rounds': 5"};
    Tournament cups[COUNT_OF(formats)];
    for (int i = 0; i < COUNT_OF(formats); i++)
        cups[i] =
            tournament_open(server, 3, text("'first_move_ms': 100, 'format': %s", formats[i]));
    sleep_ms(2); /* so that no entrant's joining counts as showing up */
    for (int i = 0; i < COUNT_OF(formats); i++)
        expect_status(tournament_act(cups[i], cups[i].organiser, "start", ""), 200);
    for (int i = 0; i < COUNT_OF(formats); i++) {
        tournament_await_end(cups[i]);
        expect_json(expect_standings_add_up(cups[i]), 200, "{'items.0.won': 0, 'items.2.won': 0}");
    }
    server_verify(server);
}

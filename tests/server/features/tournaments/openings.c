/* Matches that begin from a position, and what else a program needs of a clock and a result. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/harness.h"
#include "tests/support/tables.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

#define THREE_PLIES "'game': 'ultimate', 'opening': ['E5', 'd4', 'a1']"
#define TILES                                                                                      \
    "'options': {'tiles': "                                                                        \
    "'translation,elevator,gravity,mirror,veil,fate,satellite,conversion,ellipsis'}"

static Match start_from_three_plies(const Server *server, const char *more) {
    return match_start(sign_up(server, "ada"), sign_up(server, "bob"),
                       text(THREE_PLIES "%s", more));
}

SERVER_TEST(openings, a_match_begins_with_its_opening_played) {
    Match match = start_from_three_plies(server, "");
    expect_json(match_show(match), 200,
                "{'ply': 3, 'opening_plies': 3, 'turn': 'o', 'last_move': 'a1'}");
    expect_problem(match_move(match.x, match.id, "a1", 2), 409, "stale_ply");
    expect_status(match_move(match.o, match.id, "b2", 3), 200);
    server_restart(server);
    expect_json(
        get(match.x, "%s", match_path(match.id, "moves")), 200,
        "{'items.#': 4, 'items.0.move': 'e5', 'items.0.player': 'ada', 'items.1.player': 'bob',"
        " 'items.2.think_ms': 0, 'items.3.move': 'b2', 'items.3.player': 'bob'}");
    expect_status(match_act(match.x, match.id, "resign"), 200);
    expect_json(ndjson_records(get(match.x, "/v1/export")->body.data), 200,
                "{'items.0.moves': ['e5', 'd4', 'a1', 'b2'], 'items.0.opening_plies': 3, "
                "'items.0.think_ms.#': 4}");
    expect_json(match_act(match.o, match.id, "rematch"), 201,
                "{'ply': 3, 'opening_plies': 3, 'you': 'x'}");
    server_verify(server);
}

SERVER_TEST(openings, aborting_counts_from_the_openings_end) {
    Match early = start_from_three_plies(server, ""),
          late = match_start(early.x, early.o, THREE_PLIES);
    expect_status(match_move(early.o, early.id, "b2", 3), 200);
    expect_json(match_act(early.x, early.id, "abort"), 200, "{'status': 'aborted'}");
    expect_status(match_move(late.o, late.id, "b2", 3), 200);
    expect_status(match_move(late.x, late.id, "f4", 4), 200);
    expect_problem(match_act(late.x, late.id, "abort"), 409, "already_started");
    server_verify(server);
}

SERVER_TEST(openings, the_computer_plays_on_from_one) {
    Client ada = sign_up(server, "ada");
    Reply *made =
        request(ada, "POST", "/v1/matches", "game=ultimate&side=x&computer=1&opening=e5+d4,a1");
    await_value(server, text("/v1/matches/%s", reply_text(made, "id")), "ply", "4");
}

SERVER_TEST(openings, a_bad_one_is_refused_with_its_ply) {
    Client ada = sign_up(server, "ada");
    Reply *illegal = match_create(ada, "'game': 'ultimate', 'opening': ['e5', 'a1']");
    expect_json(expect_problem(illegal, 422, "illegal_move"), 422,
                "{'ply': 1, 'legal_moves.0': 'd4'}");
    const char *whole = moves_as_list(ultimate_won_by_x.moves);
    int plies = reply_number(post(ada, "/v1/games/ultimate/replay", "{'moves': %s}", whole), "ply");
    Reply *ended = match_create(ada, text("'game': 'ultimate', 'opening': %s", whole));
    expect_mention(expect_json(ended, 422, "{'code': 'illegal_move', 'ply': %d}", plies - 1),
                   "detail", "ends the game");
    expect_invalid(match_create(ada, THREE_PLIES ", 'rated': true"), "rated");
    expect_invalid(match_create(ada, "'game': 'ultimate', 'opening': [5]"), "opening");
    expect_json(match_create(ada, "'game': 'ultimate', 'opening': [], 'rated': true"), 201,
                "{'opening_plies': 0}");
}

static const char *opening_of(Match match) {
    Reply *moves = get(match.x, "%s", match_path(match.id, "moves"));
    const char *opening = "";
    for (int ply = 0; ply < reply_number(moves, "items.#"); ply++)
        opening =
            text("%s%s%s", opening, ply ? " " : "", reply_text(moves, text("items.%d.move", ply)));
    return opening;
}

SERVER_TEST(openings, drawn_ones_are_played_from_both_sides_and_never_again) {
    Tournament cup =
        tournament_start(server, 2, "'opening_plies': 1, 'games_per_pairing': 40, 'rated': true");
    expect_json(tournament_get(cup, ""), 200, "{'opening_plies': 1, 'openings': []}");
    const char *seen = "";
    for (int pair = 0; pair < 20; pair++) {
        Match first = tournament_win(cup, 1), second = tournament_win(cup, 1);
        const char *opening = opening_of(first);
        require(strlen(opening) == 2 && !strstr(seen, opening), "%s after%s", opening, seen);
        cr_assert_str_eq(opening_of(second), opening);
        cr_assert_str_eq(first.x.name, second.o.name);
        seen = text("%s %s", seen, opening);
    }
    /* Nobody has moved, so no result moves a rating. */
    expect_json(get(cup.organiser, "/v1/players/p1"), 200, "{'scores.ultimate.rating': 1500}");
    server_verify(server);
}

SERVER_TEST(openings, a_drawn_one_keeps_its_layout) {
    Tournament cup = tournament_start(
        server, 2, "'game': 'tempest', 'opening_plies': 12, 'games_per_pairing': 2");
    Match first = tournament_win(cup, 1), second = tournament_match(cup, 1);
    expect_json(match_show(second), 200, "{'ply': 12, 'opening_plies': 12}");
    expect_same(match_show(first), match_show(second), "state");
    server_verify(server);
}

SERVER_TEST(openings, chosen_ones_are_used_in_turn_across_rounds) {
    Tournament cup = tournament_start(
        server, 4, "'openings': [['e5', 'D4'], 'a1', ['i9']], 'games_per_pairing': 3");
    expect_json(tournament_get(cup, ""), 200, "{'openings': [['e5', 'd4'], ['a1'], ['i9']]}");
    const char *const wanted[] = {"e5 d4", "e5 d4", "a1", "i9", "i9", "e5 d4"};
    for (int game = 0; game < COUNT_OF(wanted); game++) {
        tournament_await_round(cup, game / 3 + 1);
        cr_assert_str_eq(opening_of(tournament_win(cup, 1)), wanted[game]);
        if (game < 3)
            tournament_win(cup, 2);
    }
    server_verify(server);
}

SERVER_TEST(openings, a_tournament_refuses_those_that_it_could_not_play) {
    Client ada = sign_up(server, "ada");
    Reply *illegal = tournament_create(ada, "'openings': [['e5'], ['e5', 'a1']]");
    expect_mention(expect_json(illegal, 422, "{'code': 'illegal_move', 'ply': 1}"), "detail",
                   "Opening 2");
    expect_invalid(tournament_create(ada, "'openings': [['e5']], 'rated': true"), "rated");
    expect_invalid(tournament_create(ada, "'openings': [['e5']], 'opening_plies': 2"), "openings");
    expect_invalid(tournament_create(ada, "'openings': [[1]]"), "openings");
    expect_invalid(tournament_create(ada, "'opening_plies': 13"), "opening_plies");
    expect_mention(tournament_create(ada, "'game': 'tempest', 'openings': [['a1']]"), "detail",
                   "tiles");
    expect_status(tournament_create(ada, "'game': 'tempest', 'openings': [['c1']], " TILES), 201);
}

PROCESS_TEST(openings, after_an_odd_one_it_is_o_that_must_move_first_or_forfeit) {
    Server *server = server_start_in_shifted_time();
    Tournament cup = tournament_start(server, 2, "'openings': [['e5']], 'first_move_ms': 60000");
    Match match = tournament_match(cup, 1);
    time_pass(server, 1);
    expect_status(get(match.x, "/v1/me"), 200);
    time_pass(server, MINUTE_S);
    tournament_await_end(cup);
    expect_json(match_show(match), 200, "{'result': {'winner': 'x', 'reason': 'forfeit'}}");
    server_verify(server);
}

PROCESS_TEST(openings, the_extra_is_for_each_first_move_alone) {
    Server *server = server_start_in_shifted_time();
    long began_ms = now_ms();
    Match match = start_from_three_plies(
        server,
        ", 'clock': {'initial_ms': 100000, 'increment_ms': 1000, 'first_move_extra_ms': 500000}");
    expect_json(match_show(match), 200,
                "{'clock.x_ms': 600000, 'clock.first_move_extra_ms': 500000}");
    time_pass(server, 300);
    expect_json(match_move(match.o, match.id, "b2", 3), 200, "{'clock.o_ms': 101000}");
    server_restart(server);
    time_pass(server, 540);
    expect_left(match_move(match.x, match.id, "f4", 4), "clock.x_ms", 61000, began_ms);
    time_pass(server, 111);
    Reply *late = expect_problem(match_move(match.o, match.id, "g1", 5), 409, "match_over");
    expect_mention(expect_json(late, 409, "{'match.result.reason': 'timeout'}"), "detail",
                   "too late");
    Reply *moves = get(match.x, "%s", match_path(match.id, "moves"));
    long slack_ms = now_ms() - began_ms + 2;
    cr_assert_leq(labs(reply_number(late, "late_ms") - 10000L), slack_ms);
    cr_assert_leq(labs(reply_number(moves, "items.3.think_ms") - 300000L), slack_ms);
    cr_assert_leq(labs(reply_number(moves, "items.4.think_ms") - 540000L), slack_ms);
    server_verify(server);
}

PROCESS_TEST(openings, a_tournaments_limit_caps_the_extra) {
    Server *server = server_start_in_shifted_time();
    Tournament cup = tournament_start(
        server, 2,
        "'clock': {'per_move_ms': 1000, 'first_move_extra_ms': 900000}, 'first_move_ms': 60000");
    Match match = tournament_match(cup, 1);
    time_pass(server, MINUTE_S + 1);
    tournament_await_end(cup);
    expect_json(match_show(match), 200, "{'result.reason': 'forfeit'}");
}

SERVER_TEST(openings, matchmaking_tells_extras_apart) {
    const char *body =
        "{'game': 'ultimate', 'clock': {'per_move_ms': 60000, 'first_move_extra_ms': %d}}";
    for (int i = 0; i < 3; i++)
        expect_status(request(entrant(server, i + 1), "POST", "/v1/matchmaking",
                              quoted("%s", text_replace(body, "%d", i ? "5" : "0"))),
                      i < 2 ? 201 : 200);
}

SERVER_TEST(openings, a_resignation_keeps_its_cause_as_text) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5 d4 a1");
    const char *path = match_path(match.id, "resign");
    expect_invalid(post(match.x, path, "{'cause': 'boredom'}"), "cause");
    expect_invalid(post(match.x, path, "{'detail': 'two\\nlines'}"), "detail");
    expect_invalid(post(match.x, path, "{'detail': '%s'}", text_repeat("é", 201)), "detail");
    const char *result =
        "{'winner': 'o', 'reason': 'resignation', 'cause': 'crash', 'detail': '=1+1, <b>'}";
    expect_json(post(match.x, path, "{'cause': 'Crash', 'detail': '=1+1, <b>'}"), 200,
                "{'result': %s}", result);
    server_restart(server);
    expect_json(match_act(match.x, match.id, "resign"), 200, "{'result': %s}", result);
    expect_json(ndjson_records(get(match.x, "/v1/export")->body.data), 200,
                "{'items.0.result': %s}", result);
    Reply *sheet = csv_records(get(match.x, "/v1/export?format=csv")->body.data, ',');
    expect_json(sheet, 200, "{'items.0.cause': 'crash', 'items.0.opening_plies': '0'}");
    cr_assert_str_eq(reply_text(sheet, "items.0.detail"), "'=1+1, <b>");
    server_verify(server);
}

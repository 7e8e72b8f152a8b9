/* Corrected results, disqualifications, and who wins. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/tables.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

static Reply *correct(Client client, Match match, const char *winner) {
    return post(client, match_path(match.id, "correct"), "{'winner': %s, 'note': '=Swapped'}",
                winner);
}

SERVER_TEST(corrections, change_the_standings_and_leave_the_match) {
    Tournament cup = tournament_start(server, 2, "'rated': true");
    Match match = tournament_match(cup, 1);
    expect_problem(correct(cup.organiser, match, "'o'"), 409, "match_not_over");
    match_play(match, TWELVE_PLIES);
    tournament_win(cup, 1);
    expect_json(tournament_await_end(cup), 200, "{'winners': ['p1']}");
    Reply *ratings = get(match.x, "/v1/leaderboard?game=ultimate");
    expect_problem(correct(match.o, match, "'o'"), 403, "not_the_organiser");
    expect_json(correct(cup.organiser, match, "'o'"), 200,
                "{'result.winner': 'x', 'correction.winner': 'o', 'correction.by': '%s'}",
                cup.organiser.name);
    expect_column(cup, "points", "2:1 1:0");
    expect_json(correct(cup.organiser, match, "null"), 200, "{'correction.winner': null}");
    expect_json(tournament_get(cup, ""), 200, "{'winners': ['p1', 'p2']}");
    expect_same(get(match.x, "/v1/leaderboard?game=ultimate"), ratings, "items.0.rating");
    expect_same(get(match.x, "/v1/leaderboard?game=ultimate"), ratings, "items.1.rating");
    expect_json(ndjson_records(get(match.x, "/v1/export")->body.data), 200,
                "{'items.#': 1, 'items.0.seq': 1, 'items.0.correction.note': '=Swapped'}");
    expect_named(tamper_and_verify(server, "UPDATE matches SET corrected_at = 0"), cup.id);
}

SERVER_TEST(corrections, in_a_knockout_end_when_the_next_round_is_paired) {
    Tournament cup = tournament_start(server, 4, "'format': 'knockout'");
    Match first = tournament_win(cup, 4);
    expect_status(correct(cup.organiser, first, "null"), 200);
    tournament_win(cup, 2);
    tournament_await_round(cup, 2);
    expect_json(tournament_get(cup, "rounds"), 200, "{'items.1.pairings.0.o': 'p1'}");
    expect_problem(correct(cup.organiser, first, "'o'"), 409, "already_started");
    server_verify(server);
}

SERVER_TEST(corrections, a_disqualified_entrant_is_last_and_stays_out) {
    Tournament cup = tournament_start(server, 4, "'format': 'swiss', 'rounds': 3");
    tournament_favourites_win(cup, 1);
    Client cheat = entrant(server, 1);
    expect_status(tournament_act(cup, cheat, "withdraw", "'disqualify': true"), 403);
    expect_status(
        tournament_act(cup, cup.organiser, "withdraw", "'player': 'p1', 'disqualify': true"), 200);
    expect_json(tournament_get(cup, "standings"), 200,
                "{'items.3.name': 'p1', 'items.3.points': 1, 'items.3.rank': 4, "
                "'items.3.disqualified': true, 'items.0.disqualified': false}");
    expect_problem(tournament_act(cup, cheat, "join", ""), 403, "disqualified");
    expect_problem(tournament_act(cup, cheat, "reinstate", "'player': 'p1'"), 403,
                   "not_the_organiser");
    expect_json(tournament_reinstate_entrant(cup, 1), 200, "{'withdrawn': ['p1']}");
    expect_json(tournament_act(cup, cheat, "join", ""), 200, "{'withdrawn': []}");
    server_verify(server);
}

PROCESS_TEST(corrections, a_knockout_that_nobody_attends_has_no_winner) {
    Server *server = server_start_in_shifted_time();
    Tournament cup = tournament_open(server, 4, "'format': 'knockout', 'first_move_ms': 100");
    time_pass(server, MINUTE_S);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    expect_json(tournament_await_end(cup), 200, "{'winners': []}");
    server_verify(server);
}

SERVER_TEST(corrections, a_leader_who_is_removed_does_not_go_through) {
    Tournament cup = tournament_start(server, 2, "'format': 'knockout', 'games_per_pairing': 3");
    tournament_win(cup, 1);
    tournament_win(cup, 1);
    expect_status(request(entrant(server, 1), "DELETE", "/v1/me", NULL), 204);
    expect_json(tournament_await_end(cup), 200, "{'winners': ['p2']}");
    server_verify(server);
}

SERVER_TEST(corrections, a_needless_play_off_does_not_count_until_it_is_needed_again) {
    Tournament cup = tournament_start(server, 2, "'format': 'knockout'");
    Match first = tournament_draw(cup, 1), second = tournament_draw(cup, 1);
    Match third = tournament_win(cup, 1);
    expect_json(tournament_await_end(cup), 200, "{'winners': ['p1']}");
    expect_status(correct(cup.organiser, first, "'o'"), 200);
    expect_json(tournament_get(cup, ""), 200, "{'winners': ['p2']}");
    expect_column(cup, "points", "2:1 1:0");
    /* In the second game p1 is o. It is corrected while it does not count. */
    expect_status(correct(cup.organiser, second, "'o'"), 200);
    expect_column(cup, "played", "2:1 1:1");
    server_verify(server);
    server_restart(server);
    expect_status(correct(cup.organiser, first, "null"), 200);
    expect_column(cup, "points", "1:1.5 2:0.5");
    expect_status(correct(cup.organiser, second, "null"), 200);
    expect_column(cup, "points", "1:2 2:1");
    expect_status(correct(cup.organiser, third, "'o'"), 200);
    expect_json(tournament_get(cup, ""), 200, "{'winners': ['p2']}");
    expect_status(correct(cup.organiser, first, "'x'"), 200);
    expect_named(tamper_and_verify(server, "UPDATE pairings SET games = 2, drawn = 1"), cup.id);
}

SERVER_TEST(corrections, a_play_off_under_way_is_called_off_once_it_is_needless) {
    Tournament cup = tournament_start(server, 2, "'format': 'knockout'");
    Match first = tournament_draw(cup, 1), play_off = tournament_match(cup, 1);
    expect_status(correct(cup.organiser, first, "null"), 200);
    match_play(play_off, "e5 d4");
    expect_status(correct(cup.organiser, first, "'o'"), 200);
    expect_json(match_show(play_off), 200, "{'status': 'aborted', 'aborted.reason': 'cancelled'}");
    expect_json(tournament_get(cup, ""), 200, "{'status': 'finished', 'winners': ['p2']}");
    server_verify(server);
}

SERVER_TEST(corrections, winners_follow_a_disqualification_and_its_lifting) {
    Tournament cup = tournament_start(server, 4, "'format': 'knockout'");
    tournament_favourites_win(cup, 1);
    tournament_favourites_win(cup, 2);
    tournament_await_end(cup);
    expect_json(tournament_disqualify_entrant(cup, 1), 200, "{'winners': ['p2']}");
    expect_json(tournament_disqualify_entrant(cup, 2), 200, "{'winners': ['p3', 'p4']}");
    expect_json(tournament_reinstate_entrant(cup, 2), 200, "{'winners': ['p2']}");
    expect_json(tournament_reinstate_entrant(cup, 2), 200, "{'winners': ['p2']}");
    expect_json(tournament_act(cup, cup.organiser, "join", "'player': 'p1'"), 200,
                "{'winners': ['p1'], 'withdrawn': []}");
    server_verify(server);
}

SERVER_TEST(corrections, one_who_ranks_first_by_a_disqualification_wins_even_without_points) {
    Tournament cup = tournament_start(server, 2, "");
    tournament_win(cup, 1);
    tournament_await_end(cup);
    expect_json(tournament_disqualify_entrant(cup, 1), 200, "{'winners': ['p2']}");
    expect_json(tournament_disqualify_entrant(cup, 2), 200, "{'winners': []}");
}

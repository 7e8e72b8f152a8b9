#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/tables.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

#define SWISS "'format': 'swiss', "

static void play_out(Tournament cup, int from_round, int to_round) {
    for (int round = from_round; round <= to_round; round++)
        tournament_favourites_win(cup, round);
    tournament_await_end(cup);
}

SERVER_TEST(swiss, winners_meet_winners_and_tie_breaks_add_up) {
    Tournament cup = tournament_start(server, 4, SWISS "'rounds': 2");
    play_out(cup, 1, 2);
    expect_json(expect_column(cup, "points", "1:2 2:1 3:1 4:0"), 200,
                "{'items.0.rounds.0.opponent': 'p3', 'items.0.rounds.1.opponent': 'p2'}");
    expect_column(cup, "buchholz", "1:2 2:2 3:2 4:2");
    expect_column(cup, "sonneborn_berger", "1:2 2:0 3:0 4:0");
    expect_column(cup, "rank", "1:1 2:2 3:2 4:4");
    server_verify(server);
}

SERVER_TEST(swiss, a_bye_is_worth_a_whole_pairing_and_goes_round) {
    Tournament cup = tournament_start(server, 3, SWISS "'rounds': 3, 'games_per_pairing': 2");
    expect_round(cup, 1, "1-2 3");
    for (int round = 1; round <= 3; round++) {
        tournament_favourites_win(cup, round);
        tournament_favourites_win(cup, round);
    }
    tournament_await_end(cup);
    expect_no_repeats(cup);
    expect_column(cup, "points", "1:6 2:4 3:2");
    expect_column(cup, "played", "1:4 2:4 3:4");
    server_verify(server);
}

SERVER_TEST(swiss, opponents_repeat_when_nothing_else_is_possible) {
    Tournament cup = tournament_start(server, 2, SWISS "'rounds': 3");
    play_out(cup, 1, 3);
    expect_column(cup, "points", "1:3 2:0");
}

SERVER_TEST(swiss, takes_late_and_returning_entrants) {
    Tournament cup = tournament_start(server, 4, SWISS "'rounds': 3");
    Client leaver = entrant(server, 4);
    expect_json(tournament_act(cup, entrant(server, 5), "join", ""), 200, "{'entrants.#': 5}");
    expect_json(tournament_act(cup, leaver, "withdraw", ""), 200, "{'withdrawn': ['p4']}");
    tournament_favourites_win(cup, 1);
    tournament_await_round(cup, 2);
    expect_json(tournament_act(cup, leaver, "join", ""), 200, "{'entrants.#': 5, 'withdrawn': []}");
    play_out(cup, 2, 3);
    expect_json(expect_no_repeats(cup), 200, "{'items.1.byes': [], 'items.2.byes.#': 1}");
    Reply *standings = expect_standings_add_up(cup);
    const char *late = standing_of(standings, "p5"), *back = standing_of(standings, "p4");
    expect_json(standings, 200,
                "{'%s.rounds.0.kind': 'absent', '%s.rounds.1.kind': 'played', "
                "'%s.rounds.0.kind': 'forfeit_loss', '%s.rounds.1.kind': 'absent'}",
                late, late, back, back);
    server_verify(server);
}

/* Past 64 entrants, another thread pairs the round, and work that a stop cuts off is redone later.
 */
PROCESS_TEST(swiss, a_large_field_is_paired_once_despite_crashes_and_newcomers) {
    Server *server = server_start_in_shifted_time();
    Tournament cup = tournament_start(server, 71, SWISS "'rounds': 4");
    tournament_favourites_win(cup, 1);
    server_kill(server);
    server_restart(server);
    time_pass(server, MINUTE_S);
    tournament_favourites_win(cup, 2);
    expect_status(tournament_act(cup, entrant(server, 72), "join", ""), 200);
    expect_status(tournament_act(cup, entrant(server, 71), "withdraw", ""), 200);
    tournament_favourites_win(cup, 3);
    server_restart(server);
    time_pass(server, MINUTE_S);
    play_out(cup, 4, 4);
    expect_json(expect_no_repeats(cup), 200,
                "{'items.#': 4, 'items.1.pairings.#': 35, 'items.3.pairings.#': 35}");
    Reply *standings = expect_standings_add_up(cup);
    require(reply_real(standings, text("%s.points", standing_of(standings, "p1"))) == 4,
            "p1 won every game");
    server_verify(server);
}

SERVER_TEST(swiss, standings_come_as_csv_with_either_delimiter) {
    Tournament cup = tournament_start(server, 2, SWISS "'rounds': 2");
    tournament_draw(cup, 1);
    tournament_win(cup, 2);
    Reply *commas =
        expect_header(tournament_get(cup, "standings?format=csv"), "Content-Type", "text/csv");
    expect_json(csv_records(commas->body.data, ','), 200,
                "{'items.#': 2, 'items.0.rank': '1', 'items.0.name': 'p2', 'items.0.points': "
                "'1.5', 'items.0.drawn': '1', 'items.0.buchholz': '1'}");
    Reply *semicolons = tournament_get(cup, "standings?format=csv&delimiter=semicolon");
    expect_json(csv_records(semicolons->body.data, ';'), 200,
                "{'items.0.points': '1,5', 'items.0.sonneborn_berger': '0,75'}");
    expect_invalid(get(cup.organiser, "/v1/tournaments/%s/standings?format=xls", cup.id), "format");
}

SERVER_TEST(swiss, verify_finds_a_tampered_standing) {
    Tournament cup = tournament_start(server, 2, SWISS "'rounds': 1");
    tournament_win(cup, 2);
    expect_named(tamper_and_verify(server, "UPDATE pairings SET x_won = 1"), cup.id);
}

SERVER_TEST(swiss, a_cancelled_round_that_nobody_played_adds_nothing) {
    Tournament cup = tournament_start(server, 5, "'format': 'swiss', 'rounds': 3");
    tournament_favourites_win(cup, 1);
    tournament_await_round(cup, 2);
    expect_status(tournament_act(cup, cup.organiser, "cancel", ""), 200);
    expect_column(cup, "points", "5:1 1:1 2:1 3:0 4:0");
    Reply *standings = expect_column(cup, "buchholz", "5:0.5 1:0 2:0 3:1 4:1");
    for (int row = 0; row < 5; row++)
        expect_json(standings, 200, "{'items.%d.rounds.1.kind': 'cancelled'}", row);
    expect_standings_add_up(cup);
    server_verify(server);
}

SERVER_TEST(swiss, of_a_cancelled_round_only_the_pairings_with_a_result_count) {
    Tournament cup = tournament_start(server, 4, "'format': 'swiss', 'rounds': 3");
    tournament_favourites_win(cup, 1);
    tournament_await_round(cup, 2);
    tournament_win(cup, 1);
    expect_status(tournament_act(cup, cup.organiser, "cancel", ""), 200);
    expect_json(expect_column(cup, "buchholz", "1:1 2:2 3:2 4:1"), 200,
                "{'items.0.rounds.1.kind': 'played', 'items.3.rounds.1.kind': 'cancelled'}");
}

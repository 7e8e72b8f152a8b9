/* Round robins, and what all formats share: seeds, a pairing's games and the pause between rounds.
 */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

static void play_table(Tournament cup, const char *const table[5]) {
    for (int round = 1; round <= 5; round++) {
        expect_round(cup, round, table[round - 1]);
        tournament_favourites_win(cup, round);
    }
    expect_json(tournament_await_end(cup), 200, "{'round': 5, 'rounds': 5}");
}

SERVER_TEST(round_robin, six_follow_the_berger_table) {
    Tournament cup = tournament_start(server, 6, "");
    play_table(cup,
               WORDS("1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"));
    expect_column(cup, "points", "1:5 2:4 3:3 4:2 5:1 6:0");
    expect_json(expect_column(cup, "sonneborn_berger", "1:10 2:6 3:3 4:1 5:0 6:0"), 200,
                "{'items.1.rank': 2, 'items.1.played': 5, 'items.1.won': 4, 'items.1.lost': 1, "
                "'items.1.rounds.0.round': 1, 'items.1.rounds.0.opponent': 'p5'}");
    server_verify(server);
}

SERVER_TEST(round_robin, five_have_a_bye_each_for_no_points) {
    Tournament cup = tournament_start(server, 5, "");
    play_table(cup, WORDS("2-5 3-4 1", "5-3 1-2 4", "3-1 4-5 2", "1-4 2-3 5", "4-2 5-1 3"));
    expect_json(expect_column(cup, "points", "1:4 2:3 3:2 4:1 5:0"), 200,
                "{'items.0.played': 4, 'items.0.rounds.0.opponent': null}");
    server_verify(server);
}

SERVER_TEST(round_robin, seeds_follow_the_games_rating_and_then_joining_order) {
    Tournament cup = tournament_open(server, 4, "");
    Match rated =
        match_start(entrant(server, 1), entrant(server, 3), "'game': 'ultimate', 'rated': true");
    match_play(rated, TWELVE_PLIES);
    expect_status(match_act(rated.x, rated.id, "resign"), 200);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    expect_round(cup, 1, "3-1 2-4");
    expect_round(tournament_start(server, 4, "'game': 'tempest'"), 1, "1-4 2-3");
}

SERVER_TEST(round_robin, games_follow_each_other_with_sides_alternating) {
    Tournament cup = tournament_start(
        server, 2, "'games_per_pairing': 3, 'options': {'tiebreak': 'most_boards'}");
    Match games[] = {tournament_win(cup, 1), tournament_draw(cup, 1), tournament_win(cup, 2)};
    tournament_await_end(cup);
    for (int i = 0; i < COUNT_OF(games); i++)
        expect_json(match_show(games[i]), 200,
                    "{'players.x': ['p%d'], 'tournament': '%s', 'round': 1, 'options.tiebreak': "
                    "'most_boards', 'clock.per_move_ms': 86400000}",
                    1 + i % 2, cup.id);
    expect_json(tournament_get(cup, "rounds"), 200,
                "{'items.0.pairings.0.matches': ['%s', '%s', '%s']}", games[0].id, games[1].id,
                games[2].id);
    expect_column(cup, "points", "1:1.5 2:1.5");
    expect_column(cup, "rank", "1:1 2:1");
    server_verify(server);
}

SERVER_TEST(round_robin, each_two_games_of_tempest_share_a_layout) {
    Tournament cup = tournament_start(server, 2, "'game': 'tempest', 'games_per_pairing': 6");
    const char *layouts[6];
    for (int i = 0; i < COUNT_OF(layouts); i++) {
        if (i == 1)
            server_restart(server);
        layouts[i] = reply_dump(match_show(tournament_win(cup, 1)), "options.tiles");
    }
    for (int i = 0; i < COUNT_OF(layouts); i += 2)
        require(strcmp(layouts[i], layouts[i + 1]) == 0, "%s, then %s", layouts[i], layouts[i + 1]);
    /* Two shuffles agree once in 362,880 times, so only three alike count as a fault. */
    require(strcmp(layouts[0], layouts[2]) != 0 || strcmp(layouts[0], layouts[4]) != 0,
            "every game has the layout %s", layouts[0]);
}

PROCESS_TEST(round_robin, the_next_round_waits_for_the_delay_even_across_a_crash) {
    Server *server = server_start_in_shifted_time();
    Tournament cup = tournament_start(server, 3, "'round_delay_ms': 3600000");
    tournament_favourites_win(cup, 1);
    time_pass(server, 50 * MINUTE_S);
    server_kill(server);
    server_restart(server);
    expect_json(tournament_get(cup, ""), 200, "{'status': 'running', 'round': 1}");
    time_pass(server, 11 * MINUTE_S);
    tournament_favourites_win(cup, 2);
    time_pass(server, 61 * MINUTE_S);
    tournament_favourites_win(cup, 3);
    tournament_await_end(cup);
}

SERVER_TEST(round_robin, a_waiting_bot_is_told_of_its_game_in_a_new_round) {
    Tournament cup = tournament_start(server, 3, "");
    Reply *turn = request_begin(entrant(server, 1), "GET", "/v1/me/turn?timeout_s=60", NULL);
    tournament_favourites_win(cup, 1);
    expect_json(request_await(turn), 200, "{'round': 2, 'you': 'x', 'players.o': ['p2']}");
}

SERVER_TEST(round_robin, its_games_are_neither_aborted_nor_replayed) {
    Tournament cup = tournament_start(server, 2, "");
    Match match = tournament_match(cup, 1);
    expect_problem(match_act(match.x, match.id, "abort"), 403, "forbidden");
    tournament_win(cup, 1);
    expect_problem(match_act(match.x, match.id, "rematch"), 403, "forbidden");
}

SERVER_TEST(round_robin, computers_play_it_out_unrated) {
    Tournament cup = tournament_open(server, 1, "'rated': true");
    expect_invalid(tournament_act(cup, cup.organiser, "join", "'computer': 9"), "computer");
    expect_status(tournament_act(cup, cup.organiser, "join", "'computer': 1"), 200);
    for (int i = 0; i < 2; i++)
        expect_json(tournament_act(cup, cup.organiser, "join", "'computer': 2"), 200,
                    "{'entrants': ['p1', 'computer-1', 'computer-2']}");
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    Client person = entrant(server, 1);
    for (int round = 2; round <= 3; round++) {
        Reply *turn = expect_json(get(person, "/v1/me/turn?timeout_s=60"), 200,
                                  "{'round': %d, 'rated': false}", round);
        expect_status(match_act(person, reply_text(turn, "id"), "resign"), 200);
    }
    tournament_await_end(cup);
    expect_json(expect_standings_add_up(cup), 200, "{'items.2.name': 'p1', 'items.0.played': 2}");
    expect_json(get(person, "/v1/leaderboard?game=ultimate"), 200, "{'items': []}");
    server_verify(server);
}

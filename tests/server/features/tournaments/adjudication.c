#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

static Reply *adjudicate(Client client, Match match, const char *winner) {
    return post(client, match_path(match.id, "adjudicate"), "{'winner': %s}", winner);
}

SERVER_TEST(adjudication, gives_points_but_moves_no_rating) {
    Tournament cup = tournament_start(server, 2, "'games_per_pairing': 3, 'rated': true");
    const char *winners[] = {"'x'", "'o'", "null"};
    for (int i = 0; i < COUNT_OF(winners); i++) {
        Match match = tournament_match(cup, 1);
        match_play(match, "e5 d4");
        expect_json(adjudicate(cup.organiser, match, winners[i]), 200,
                    "{'rated': true, 'result': {'winner': %s, 'reason': 'adjudication'}}",
                    winners[i]);
    }
    tournament_await_end(cup);
    expect_column(cup, "points", "1:2.5 2:0.5");
    expect_json(get(cup.organiser, "/v1/leaderboard?game=ultimate"), 200, "{'items': []}");
    server_verify(server);
}

SERVER_TEST(adjudication, is_for_the_organiser_of_an_unfinished_match) {
    Tournament cup = tournament_start(server, 4, ""), other = tournament_open(server, 0, "");
    Match match = tournament_match(cup, 1), friendly = match_of_ada_and_bob(server);
    expect_problem(adjudicate(anonymous(server), match, "'x'"), 401, "unauthorized");
    expect_problem(adjudicate(match.x, match, "'x'"), 403, "not_the_organiser");
    expect_problem(adjudicate(other.organiser, match, "'x'"), 403, "not_the_organiser");
    expect_problem(adjudicate(friendly.x, friendly, "'x'"), 403, "not_the_organiser");
    expect_invalid(adjudicate(cup.organiser, match, "'p1'"), "winner");
    expect_invalid(match_act(cup.organiser, match.id, "adjudicate"), "winner");
    for (int i = 0; i < 2; i++)
        expect_status(adjudicate(cup.organiser, match, "'x'"), 200);
    expect_column(cup, "points", "1:1 2:0 3:0 4:0");
    expect_problem(adjudicate(cup.organiser, match, "'o'"), 409, "match_over");
}

SERVER_TEST(adjudication, that_races_a_resignation_counts_once) {
    Tournament cup = tournament_start(server, 2, "'games_per_pairing': 10");
    for (int game = 0; game < 10; game++) {
        Match match = tournament_match(cup, 1);
        Reply *racers[] = {
            request_begin(cup.organiser, "POST", match_path(match.id, "adjudicate"), "winner=x"),
            request_begin(match.x, "POST", match_path(match.id, "resign"), NULL)};
        require(requests_count_status(racers, 2, 200) == 1, "not exactly one ending");
    }
    tournament_await_end(cup);
    expect_json(expect_standings_add_up(cup), 200, "{'items.0.played': 10}");
    server_verify(server);
}

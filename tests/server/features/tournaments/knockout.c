#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

#define KNOCKOUT "'format': 'knockout'"

SERVER_TEST(knockout, top_seeds_get_the_byes_and_meet_last) {
    Tournament cup = tournament_start(server, 6, KNOCKOUT);
    const char *rounds[] = {"4-5 6-3 1 2", "1-4 3-2", "2-1"};
    for (int round = 1; round <= 3; round++) {
        expect_round(cup, round, rounds[round - 1]);
        tournament_favourites_win(cup, round);
    }
    expect_json(tournament_await_end(cup), 200, "{'rounds': 3}");
    expect_json(expect_standings_add_up(cup), 200,
                "{'items.0.name': 'p1', 'items.1.name': 'p2', 'items.1.rank': 2, "
                "'items.2.rank': 3, 'items.4.rank': 5}");
    server_verify(server);
}

SERVER_TEST(knockout, rank_goes_by_the_round_reached_before_points) {
    Tournament cup = tournament_start(server, 3, KNOCKOUT ", 'games_per_pairing': 2");
    tournament_win(cup, 3);
    tournament_win(cup, 3);
    tournament_win(cup, 1);
    tournament_draw(cup, 1);
    tournament_await_end(cup);
    expect_column(cup, "rank", "1:1 3:2 2:3");
}

SERVER_TEST(knockout, a_tie_ends_with_the_first_extra_win) {
    Tournament cup = tournament_start(server, 2, KNOCKOUT);
    tournament_draw(cup, 1);
    expect_json(match_show(tournament_win(cup, 2)), 200, "{'round': 1, 'players.x': ['p2']}");
    tournament_await_end(cup);
    expect_column(cup, "rank", "2:1 1:2");
    expect_column(cup, "played", "2:2 1:2");
    server_verify(server);
}

SERVER_TEST(knockout, the_higher_seed_goes_through_after_two_extra_draws) {
    Tournament cup = tournament_start(server, 2, KNOCKOUT ", 'games_per_pairing': 2");
    tournament_win(cup, 1);
    tournament_win(cup, 2);
    tournament_draw(cup, 1);
    tournament_draw(cup, 1);
    tournament_await_end(cup);
    expect_column(cup, "points", "1:2 2:2");
    expect_column(cup, "rank", "1:1 2:2");
    server_verify(server);
}

SERVER_TEST(knockout, a_winner_who_withdraws_forfeits_the_next_round) {
    Tournament cup = tournament_start(server, 4, KNOCKOUT);
    tournament_win(cup, 1);
    expect_status(tournament_act(cup, entrant(server, 1), "withdraw", ""), 200);
    expect_problem(tournament_act(cup, entrant(server, 1), "join", ""), 409, "already_started");
    tournament_win(cup, 3);
    tournament_await_end(cup);
    expect_json(expect_standings_add_up(cup), 200,
                "{'items.0.name': 'p3', 'items.0.rounds.1.kind': 'forfeit_win', "
                "'items.1.name': 'p1'}");
    server_verify(server);
}

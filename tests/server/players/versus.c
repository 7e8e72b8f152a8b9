/* Head-to-head scores. */
#include "tests/support/harness.h"

static void expect_tally(const Server *server, const char *path, int won, int drawn, int lost) {
    expect_json(get(anonymous(server), "/v1/players/%s", path), 200,
                "{'played': %d, 'won': %d, 'drawn': %d, 'lost': %d}", won + drawn + lost, won,
                drawn, lost);
}

SERVER_TEST(versus, counts_from_the_first_players_side_by_game_and_opponent) {
    Client ada = sign_up(server, "ada");
    Client bob = sign_up(server, "bob");
    match_act(bob, match_start(ada, bob, "'game': 'ultimate'").id, "resign");
    match_act(bob, match_start(bob, ada, "'game': 'ultimate'").id, "resign");
    match_run_script(ada, bob, &ultimate_drawn);
    match_run_script(ada, bob, &tempest_won_by_o_at_limit);
    match_run_script(ada, sign_up(server, "cy"), &tempest_won_by_o_at_limit);
    expect_tally(server, "ada/versus/bob", 2, 1, 1);
    expect_tally(server, "BOB/versus/Ada", 1, 1, 2);
    expect_tally(server, "ada/versus/bob?game=ultimate", 2, 1, 0);
    expect_tally(server, "ada/versus/bob?game=tempest", 0, 0, 1);
    expect_tally(server, "bob/versus/cy", 0, 0, 0);
    server_verify(server);
}

SERVER_TEST(versus, leaves_out_unfinished_and_aborted_matches) {
    Match match = match_of_ada_and_bob(server);
    expect_tally(server, "ada/versus/bob", 0, 0, 0);
    expect_status(match_act(match.x, match.id, "abort"), 200);
    expect_tally(server, "ada/versus/bob", 0, 0, 0);
}

SERVER_TEST(versus, needs_known_players_and_a_known_game) {
    Client ada = match_of_ada_and_bob(server).x;
    expect_problem(get(ada, "/v1/players/ada/versus/nobody"), 404, "not_found");
    expect_problem(get(ada, "/v1/players/nobody/versus/ada"), 404, "not_found");
    expect_invalid(get(ada, "/v1/players/ada/versus/bob?game=chess"), "game");
}

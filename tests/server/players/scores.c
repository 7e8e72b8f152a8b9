#include "tests/support/harness.h"

static void expect_score(Client player, const char *game, int won, int drawn, int lost) {
    const char *expected = text("{'scores.GAME.played': %d, 'scores.GAME.won': %d,"
                                " 'scores.GAME.drawn': %d, 'scores.GAME.lost': %d}",
                                won + drawn + lost, won, drawn, lost);
    expected = text_replace(expected, "GAME", game);
    expect_json(get(player, "/v1/me"), 200, "%s", expected);
    expect_json(get(anonymous(player.server), "/v1/players/%s", player.name), 200, "%s", expected);
}

SERVER_TEST(scores, a_new_player_has_a_blank_one_for_every_game) {
    Client ada = sign_up(server, "ada");
    expect_score(ada, "ultimate", 0, 0, 0);
    expect_score(ada, "tempest", 0, 0, 0);
}

SERVER_TEST(scores, wins_draws_and_losses_add_up_for_each_game) {
    Client ada = sign_up(server, "ada");
    Client bob = sign_up(server, "bob");
    match_run_script(ada, bob, &ultimate_won_by_x);
    match_run_script(bob, ada, &ultimate_drawn);
    match_run_script(ada, bob, &tempest_won_by_o_at_limit);
    match_run_script(ada, bob, &tempest_won_by_o_at_limit);
    expect_score(ada, "ultimate", 1, 1, 0);
    expect_score(bob, "ultimate", 0, 1, 1);
    expect_score(ada, "tempest", 0, 0, 2);
    expect_score(bob, "tempest", 2, 0, 0);
    server_verify(server);
}

SERVER_TEST(scores, a_resignation_counts_once_however_often_it_is_sent) {
    Match match = match_of_ada_and_bob(server);
    expect_status(match_act(match.x, match.id, "resign"), 200);
    expect_status(match_act(match.x, match.id, "resign"), 200);
    server_kill(server);
    server_restart(server);
    expect_status(match_act(match.x, match.id, "resign"), 200);
    expect_score(match.x, "ultimate", 0, 0, 1);
    expect_score(match.o, "ultimate", 1, 0, 0);
}

SERVER_TEST(scores, a_retried_winning_move_counts_once) {
    Client ada = sign_up(server, "ada");
    Match match = match_run_script(ada, sign_up(server, "bob"), &ultimate_won_by_x);
    expect_status(match_move(ada, match.id, "c6", 36), 200);
    expect_score(ada, "ultimate", 1, 0, 0);
}

SERVER_TEST(scores, unfinished_and_aborted_matches_do_not_count) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5");
    expect_score(match.x, "ultimate", 0, 0, 0);
    expect_status(match_act(match.o, match.id, "abort"), 200);
    expect_score(match.x, "ultimate", 0, 0, 0);
    expect_score(match.o, "ultimate", 0, 0, 0);
}

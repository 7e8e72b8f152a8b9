/* A visit to one server counts on all. Each test stops that server before the deadline, so that
 * another has to judge. */
#include "tests/cluster/cluster.h"

CLUSTER_TEST(presence, o_is_spared_a_forfeit_by_calling_on_any_server) {
    Tournament cup = tournament_open(cluster.a, 4, "");
    time_pass(cluster.a, 1);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    Match attended = tournament_match(cup, 1), deserted = tournament_match(cup, 2);
    expect_status(get(via(cluster.b, attended.o), "/v1/me"), 200);
    postgres_await(cluster.url, "SELECT id FROM matches WHERE o_showed_up = 1", attended.id);
    server_kill(cluster.b);
    time_pass(cluster.a, HOUR_S + 1);
    expect_json(request_await(poll_begin(anonymous(cluster.c), attended.id, 1)), 200,
                "{'result': {'winner': 'o', 'reason': 'forfeit'}}");
    expect_json(request_await(poll_begin(anonymous(cluster.c), deserted.id, 1)), 200,
                "{'result': {'winner': null, 'reason': 'forfeit'}}");
}

CLUSTER_TEST(presence, a_seeker_who_waits_on_any_server_keeps_the_match_alive) {
    Client ada = sign_up(cluster.a, "ada"), bob = sign_up(cluster.a, "bob");
    Reply *kept = expect_status(post(ada, "/v1/matchmaking", "game=ultimate"), 201);
    expect_status(post(bob, "/v1/matchmaking", "game=tempest"), 201);
    events_open(via(cluster.b, ada), "/v1/me/events");
    time_pass(cluster.a, 40);
    postgres_await(cluster.url, "SELECT game FROM matches WHERE expires_at >= created_at + 100000",
                   "ultimate");
    server_kill(cluster.b);
    time_pass(cluster.a, 21);
    postgres_await(cluster.url, "SELECT game FROM matches WHERE status = 3", "tempest");
    expect_same(post(via(cluster.c, bob), "/v1/matchmaking", "game=ultimate"), kept, "id");
}

CLUSTER_TEST(presence, a_ladder_pairs_entrants_who_wait_on_different_servers) {
    Tournament cup = tournament_start(cluster.a, 3,
                                      text("'format': 'ladder', 'ends_at': '%s'", date_in(HOUR_S)));
    events_open(via(cluster.b, entrant(cluster.a, 1)), "/v1/me/events");
    events_open(via(cluster.c, entrant(cluster.a, 3)), "/v1/me/events");
    cr_assert_str_eq(tournament_match(cup, 1).id, tournament_match(cup, 3).id);
}

#include "tests/cluster/cluster.h"

CLUSTER_TEST(puzzles, servers_that_are_asked_at_once_give_the_same_and_judge_it_alike) {
    Reply *asked[6];
    for (int i = 0; i < COUNT_OF(asked); i++)
        asked[i] = request_begin(anonymous(cluster_server(cluster, i)), "GET",
                                 "/v1/puzzles/next?game=tempest", NULL);
    cr_assert_eq(requests_count_status(asked, COUNT_OF(asked), 200), COUNT_OF(asked));
    const char *first = postgres_ask(cluster.url, "SELECT id FROM puzzles WHERE place = 0");
    Reply *second = get(anonymous(cluster.a), "/v1/puzzles/next?game=tempest&after=%s", first);
    expect_same(get(anonymous(cluster.b), "/v1/puzzles/next?game=tempest&after=%s", first), second,
                "");
    Reply *solution = get(anonymous(cluster.b), "/v1/puzzles/%s/solution", first);
    expect_json(post(anonymous(cluster.c), text("/v1/puzzles/%s/attempts", first),
                     "{'moves': ['%s']}", reply_text(solution, "moves.0")),
                200, "{'reply': '%s'}", reply_text(solution, "moves.1"));
    postgres_await(cluster.url, "SELECT count(*) FROM work", "0");
    expect_exit(morpion("verify", "--db", cluster.url), 0);
}

CLUSTER_TEST(puzzles, whoever_has_nothing_does_not_wait_for_a_lost_servers_lease) {
    /* Slot 301 is the first of 3 plies in Tempest. */
    postgres_change(cluster.url, "INSERT INTO work (kind, subject, stage, leases, due_ms)"
                                 " VALUES (26, 301, 0, 1, 9000000000000000)");
    expect_json(get(anonymous(cluster.b), "/v1/puzzles/next?game=tempest"), 200, "{'plies': 3}");
}

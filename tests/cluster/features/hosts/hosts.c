/* Hosts that ask several servers. */
#include "tests/support/hosts.h"
#include "tests/cluster/cluster.h"

enum { HOSTS = 6 };

CLUSTER_TEST(cluster_hosts, racing_hosts_get_each_game_once) {
    Tournament cup = hosted_start(cluster.a, 6, "");
    Host hosts[HOSTS];
    Reply *replies[HOSTS];
    for (int i = 0; i < HOSTS; i++)
        hosts[i] = host_start(via(cluster_server(cluster, i), cup.organiser), "");
    for (int i = 0; i < HOSTS; i++)
        replies[i] =
            request_begin(hosts[i].owner, "POST", text("/v1/hosts/%s/tasks", hosts[i].id), NULL);
    cr_assert_eq(requests_count_status(replies, HOSTS, 200), HOSTS);
    int held = 0;
    for (int i = 0; i < HOSTS; i++)
        held += reply_number(host_tasks(hosts[i]), "items.#");
    cr_assert_eq(held, 3);
    expect_json(get(anonymous(cluster.b), "/v1/matches?tournament=%s", cup.id), 200,
                "{'items.#': 3}");
}

CLUSTER_TEST(cluster_hosts, a_game_goes_on_when_its_server_dies) {
    Tournament cup = hosted_start(cluster.a, 2, "");
    Host host = host_start(via(cluster.b, cup.organiser), "");
    const char *id = reply_text(host_await_tasks(host, 1), "items.0.id");
    expect_status(host_report_game(host, id, host_moves(0, "f7 h2")), 204);
    server_kill(cluster.b);
    host.owner = via(cluster.c, host.owner);
    expect_json(host_tasks(host), 200, "{'items.0.id': '%s'}", id);
    expect_status(host_report_game(host, id, host_moves(0, ultimate_won_by_x.moves)), 204);
    expect_json(tournament_await_end(cup), 200, "{'winners': ['p1']}");
    server_verify(cluster.a);
}

/* What happens with nobody asking happens once, whichever servers are left. Each test begins it on
 * `b` and on `c`, and kills `c`. */
#include "tests/cluster/cluster.h"

enum { EACH = 6 };

static Reply *await_status(Cluster cluster, const char *id, const char *status) {
    return await_value(cluster.a, text("/v1/matches/%s", id), "status", status);
}

CLUSTER_TEST(timers, each_flag_falls_once) {
    Client ada = sign_up(cluster.a, "ada"), bob = sign_up(cluster.a, "bob");
    const char *ids[2 * EACH];
    for (int i = 0; i < 2 * EACH; i++) {
        const Server *server = i % 2 ? cluster.b : cluster.c;
        ids[i] = match_start(via(server, ada), via(server, bob),
                             ULTIMATE ", 'rated': true, 'clock': {'per_move_ms': 600000}")
                     .id;
    }
    server_kill(cluster.c);
    time_pass(cluster.a, 601);
    for (int i = 0; i < 2 * EACH; i++)
        expect_json(await_status(cluster, ids[i], "'finished'"), 200,
                    "{'version': 3, 'result.reason': 'timeout'}");
    expect_json(get(via(cluster.b, bob), "/v1/me"), 200, "{'scores.ultimate.won': %d}", 2 * EACH);
    server_verify(cluster.a);
}

CLUSTER_TEST(timers, a_flag_falls_in_real_time_with_no_request) {
    match_start(sign_up(cluster.c, "ada"), sign_up(cluster.c, "bob"),
                ULTIMATE ", 'clock': {'per_move_ms': 1500}");
    server_kill(cluster.c);
    postgres_await(cluster.url, "SELECT reason, version FROM matches", "timeout|3");
}

CLUSTER_TEST(timers, each_abandoned_match_expires_once) {
    Client ada = sign_up(cluster.a, "ada");
    for (int i = 0; i < 2 * EACH; i++)
        expect_status(match_create(via(i % 2 ? cluster.b : cluster.c, ada), ULTIMATE), 201);
    server_kill(cluster.c);
    time_shift(DAY_S, DAY_S);
    postgres_await(cluster.url, "SELECT count(*) FROM matches WHERE status = 3 AND version = 2",
                   text("%d", 2 * EACH));
    server_verify(cluster.a);
}

CLUSTER_TEST(timers, the_computer_moves_once_a_turn_wherever_it_is_played) {
    Client ada = sign_up(cluster.a, "ada");
    Reply *match = match_create(ada, ULTIMATE ", 'side': 'x', 'computer': 1");
    const char *id = reply_text(match, "id");
    unsigned seed = 1;
    for (int turn = 0; strcmp(reply_text(match, "status"), "active") == 0; turn++) {
        match = match_move(via(cluster_server(cluster, turn), ada), id,
                           random_legal_move(match, &seed), 2 * turn);
        if (strcmp(reply_text(match, "status"), "active") == 0)
            match = request_await(poll_begin(via(cluster_server(cluster, turn + 1), ada), id,
                                             reply_number(match, "version")));
    }
    expect_json(match, 200, "{'version': %d}", reply_number(match, "ply") + 1);
    server_verify(cluster.a);
}

CLUSTER_TEST(timers, the_others_take_over_a_search_whose_server_dies) {
    Client ada = sign_up(cluster.c, "ada");
    const char *settings[] = {"", ", 'clock': {'per_move_ms': 600000}"}, *ids[2];
    for (int i = 0; i < 2; i++)
        ids[i] = reply_text(
            match_create(ada, text(ULTIMATE ", 'side': 'o', 'computer': 8%s", settings[i])), "id");
    server_kill(cluster.c);
    for (int i = 0; i < 2; i++)
        expect_json(request_await(poll_begin(via(cluster.a, ada), ids[i], 1)), 200,
                    "{'ply': 1, 'version': 2}");
    /* Stopping lets the slower of the two searches finish, or drops it. */
    server_stop(cluster.b);
    server_verify(cluster.a);
    cr_assert_str_eq(ask_sql(cluster.url, "SELECT version FROM matches"), "2\n2");
}

/* Above 64 entrants a Swiss is paired outside the transaction, by every server that finds it due.
 */
CLUSTER_TEST(timers, each_round_is_paired_once) {
    const int sizes[] = {4, 66};
    Tournament cups[2];
    for (int i = 0; i < 2; i++) {
        cups[i] = tournament_open(cluster.c, sizes[i],
                                  "'format': 'swiss', 'rounds': 2, 'round_delay_ms': 600000");
        expect_status(tournament_act(cups[i], cups[i].organiser, "start", ""), 200);
        tournament_favourites_win(cups[i], 1);
        cups[i].organiser.server = cluster.b;
    }
    server_kill(cluster.c);
    time_pass(cluster.a, 601);
    for (int i = 0; i < 2; i++) {
        tournament_await_round(cups[i], 2);
        expect_json(expect_no_repeats(cups[i]), 200, "{'items.#': 2}");
    }
    server_stop(cluster.b);
    server_verify(cluster.a);
    cr_assert_eq(ask_number(cluster.url, "SELECT count(*) FROM matches"), sizes[0] + sizes[1]);
}

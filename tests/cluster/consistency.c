/* Any server takes any request, and none is behind what another has acknowledged. */
#include "tests/cluster/cluster.h"
#include "tests/support/tables.h"

/* A server that hears no notices must be right all the same, and would show a stale cache. */
static void cut_listeners(Cluster cluster) {
    for (int i = 0; i < 3; i++)
        run_sql(cluster.url, text("SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                                  " WHERE %s AND query LIKE 'LISTEN%%'",
                                  connections_of(cluster_server(cluster, i))));
}

CLUSTER_TEST(consistency, each_move_on_another_server_is_seen_at_once_on_all) {
    Client ada = sign_up(cluster.a, "ada"), bob = sign_up(cluster.b, "bob");
    const Script *scripts[] = {&ultimate_drawn, &tempest_won_on_points, &ultimate_won_by_x};
    for (int i = 0; i < COUNT_OF(scripts); i++) {
        Match match = match_start(
            ada, bob, text("'game': '%s', 'options': %s", scripts[i]->game, scripts[i]->options));
        char *rest = text("%s", scripts[i]->moves);
        for (int ply = 0; rest; ply++) {
            if (ply % 10 == 0)
                cut_listeners(cluster);
            Client mover = via(cluster_server(cluster, ply), match_mover(match, ply));
            Reply *moved = expect_status(match_move(mover, match.id, strsep(&rest, " "), ply), 200);
            for (int other = 1; other <= 2; other++)
                expect_same(get(via(cluster_server(cluster, ply + other), mover), "/v1/matches/%s",
                                match.id),
                            moved, "");
        }
    }
    expect_json(get(via(cluster.c, ada), "/v1/me"), 200, "{'scores.ultimate.played': 2}");
    server_verify(cluster.a);
}

CLUSTER_TEST(consistency, no_server_advises_on_a_position_that_another_has_just_reached) {
    Match match = match_start(sign_up(cluster.a, "ada"), sign_up(cluster.a, "bob"),
                              ULTIMATE ", 'rated': true");
    for (int plies = 1; plies <= 12; plies++) {
        const char *line = text("%.*s", 3 * plies - 1, TWELVE_PLIES);
        match_play(match_via(cluster_server(cluster, plies), match), line + strlen(line) - 2);
        expect_json(post(via(cluster_server(cluster, plies + 1), match.x),
                         "/v1/games/ultimate/analysis", "{'moves': %s}", moves_as_list(line)),
                    409, "{'code': 'in_play', 'match.ply': %d}", plies);
    }
}

CLUSTER_TEST(consistency, a_revoked_token_is_refused_at_once_by_every_kind_of_route) {
    Match match = match_of_ada_and_bob(cluster.a);
    const char *routes[][3] = {
        {"GET", "/v1/me"},
        {"GET", "/v1/games"},
        {"GET", "/v1/me/turn?timeout_s=0"},
        {"POST", "/v1/tokens", "{}"},
        {"POST", "/v1/matches", "game=ultimate"},
        {"POST", "/v1/matches", "game=chess"},
        {"POST", match_path(match.id, "moves"), "move=e5"},
        {"POST", match_path(match.id, "resign")},
        {"POST", "/v1/games/ultimate/analysis", "moves=&time_ms=10"},
        {"PATCH", "/v1/me", "name=eve"},
    };
    for (int round = 0; round < 6 * COUNT_OF(routes); round++) {
        Client here = with_token(anonymous(cluster_server(cluster, round)),
                                 reply_text(post(match.x, "/v1/tokens", "{}"), "token"));
        Client there = via(cluster_server(cluster, round + 1), here);
        if (round % 5 == 0)
            cut_listeners(cluster);
        expect_status(get(there, "/v1/me"), 200);
        expect_status(request(here, "DELETE", "/v1/tokens/current", NULL), 204);
        const char **route = routes[round % COUNT_OF(routes)];
        expect_problem(request(there, route[0], route[1], route[2]), 401, "unauthorized");
    }
}

CLUSTER_TEST(consistency, a_new_name_and_a_removal_reach_cached_matches) {
    Match match = match_of_ada_and_bob(cluster.a), there = match_via(cluster.b, match);
    match_play(there, "e5 d4");
    for (int round = 0; round < 10; round++) {
        expect_status(request(match.x, "PATCH", "/v1/me", text("name=ada%d", round)), 200);
        expect_json(match_show(there), 200, "{'players.x': ['ada%d']}", round);
    }
    expect_status(request(via(cluster.c, match.x), "DELETE", "/v1/me", NULL), 204);
    expect_json(match_show(there), 200, "{'result.winner': 'o'}");
    expect_status(get(there.x, "/v1/me"), 401);
}

CLUSTER_TEST(consistency, clocks_read_the_same_everywhere) {
    long start_ms = now_ms();
    Match match = match_start(sign_up(cluster.b, "ada"), sign_up(cluster.c, "bob"),
                              ULTIMATE ", 'clock': {'initial_ms': 600000, 'increment_ms': 30000}");
    time_pass(cluster.a, 100);
    Reply *moved = expect_left(match_play(match, "e5"), "clock.x_ms", 530000, start_ms);
    time_pass(cluster.a, 200);
    for (int i = 0; i < 3; i++) {
        Reply *shown = match_show(match_via(cluster_server(cluster, i), match));
        /* The mover's server alone knows how long the commit took, and leaves that out. */
        expect_left(expect_same(shown, moved, "clock.x_ms"), "clock.o_ms", 400000, start_ms);
    }
}

CLUSTER_TEST(consistency, of_racing_moves_on_three_servers_one_is_played) {
    Match match = match_of_ada_and_bob(cluster.a);
    Reply *shown = match_show(match);
    for (int ply = 0; ply < 12; ply++) {
        Reply *replies[9];
        int count = reply_number(shown, "legal_moves.#");
        count = count < COUNT_OF(replies) ? count : COUNT_OF(replies);
        for (int i = 0; i < count; i++)
            replies[i] = request_begin(
                via(cluster_server(cluster, i), match_mover(match, ply)), "POST",
                match_path(match.id, "moves"),
                text("ply=%d&move=%s", ply, reply_text(shown, text("legal_moves.%d", i))));
        require(requests_count_status(replies, count, 200) == 1 &&
                    requests_count_status(replies, count, 409) == count - 1,
                "not one winner at ply %d", ply);
        shown = expect_json(match_show(match), 200, "{'ply': %d}", ply + 1);
        for (int i = 0; i < count; i++)
            if (replies[i]->status == 200)
                expect_same(replies[i], shown, "state");
    }
    server_verify(cluster.a);
}

CLUSTER_TEST(consistency, thirty_seekers_on_three_servers_make_fifteen_matches) {
    enum { SEEKERS = 30 };
    Reply *replies[SEEKERS];
    for (int i = 0; i < SEEKERS; i++)
        entrant(cluster.a, i + 1);
    for (int i = 0; i < SEEKERS; i++)
        replies[i] = request_begin(via(cluster_server(cluster, i), entrant(cluster.a, i + 1)),
                                   "POST", "/v1/matchmaking", "game=tempest");
    cr_assert_eq(requests_count_status(replies, SEEKERS, 201), SEEKERS / 2);
    for (int i = 0; i < SEEKERS; i++)
        expect_json(get(anonymous(cluster.b), "/v1/matches?player=p%d", i + 1), 200,
                    "{'items.#': 1, 'items.0.status': 'active', 'items.0.id': '%s'}",
                    reply_text(replies[i], "id"));
}

CLUSTER_TEST(consistency, a_name_or_an_idempotency_key_is_used_once_across_servers) {
    Client ada = with_header(sign_up(cluster.a, "ada"), "Idempotency-Key: once");
    Reply *names[6], *matches[6];
    for (int i = 0; i < 6; i++) {
        const Server *server = cluster_server(cluster, i);
        names[i] = request_begin(anonymous(server), "POST", "/v1/players", "name=bob");
        matches[i] = request_begin(via(server, ada), "POST", "/v1/matches", "game=ultimate");
    }
    cr_assert_eq(requests_count_status(names, 6, 409), 5);
    cr_assert_eq(requests_count_status(matches, 6, 201), 6);
    expect_json(get(ada, "/v1/matches"), 200, "{'items.#': 1}");
}

CLUSTER_TEST(consistency, an_export_that_follows_along_misses_no_result) {
    enum { MATCHES = 60, AT_ONCE = 6 };
    Client ada = sign_up(cluster.a, "ada"), bob = sign_up(cluster.b, "bob");
    const char *ids[MATCHES], *exported = "";
    Reply *endings[MATCHES];
    for (int i = 0; i < MATCHES; i++)
        ids[i] = match_start(ada, bob, ULTIMATE).id;
    int begun = 0, count = 0, last_seq = 0;
    for (int round = 0; round <= MATCHES / AT_ONCE; round++) {
        if (begun == MATCHES)
            cr_assert_eq(requests_count_status(endings, MATCHES, 200), MATCHES);
        for (int i = 0; i < AT_ONCE && begun < MATCHES; i++, begun++)
            endings[begun] = request_begin(via(cluster_server(cluster, i), ada), "POST",
                                           match_path(ids[begun], "resign"), NULL);
        request_await(endings[begun - AT_ONCE]);
        Reply *lines =
            get(anonymous(cluster_server(cluster, round)), "/v1/export?after_seq=%d", last_seq);
        Reply *records = ndjson_records(expect_status(lines, 200)->body.data);
        for (int i = 0; i < reply_number(records, "items.#"); i++, count++)
            last_seq = reply_number(records, text("items.%d.seq", i));
        exported = text("%s%s", exported, lines->body.data);
    }
    cr_assert_eq(count, MATCHES);
    cr_assert_str_eq(exported, get(ada, "/v1/export")->body.data);
}

CLUSTER_TEST(consistency, a_device_that_is_ended_elsewhere_loses_its_stream) {
    Client ada = sign_up(cluster.a, "ada");
    for (int by_id = 0; by_id <= 1; by_id++) {
        Client phone =
            with_token(via(cluster.b, ada), reply_text(post(ada, "/v1/tokens", "{}"), "token"));
        Events stream = events_open(phone, "/v1/me/events");
        Reply *list = get(phone, "/v1/tokens");
        const char *id = reply_text(
            list, json_is_true(reply_find(list, "items.0.current")) ? "items.0.id" : "items.1.id");
        expect_status(
            request(ada, "DELETE", by_id ? text("/v1/tokens/%s", id) : "/v1/tokens", NULL), 204);
        events_expect_end(&stream);
        expect_problem(get(phone, "/v1/me"), 401, "unauthorized");
    }
}

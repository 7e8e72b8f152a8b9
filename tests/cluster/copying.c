/* morpion copy. */
#include "tests/cluster/site.h"

static Process *copy(const char *from, const char *to) {
    return morpion("copy", "--db", from, "--to", to);
}

static Server *serve(const char *db) {
    return server_start((ServerOptions){.db = db});
}

/* The tables are taken from the databases, so one that `copy` does not know of fails here. */
static void expect_every_row(const char *from, const char *to, const char *progress) {
    for (char *rest = text("%s", tables_of(from)); rest;) {
        const char *table = strsep(&rest, "\n"), *sql = text("SELECT count(*) FROM %s", table);
        long count = ask_number(from, sql);
        bool is_declared_afresh = strcmp(table, "vocabulary") == 0;
        require(count > 0, "site_fill leaves %s empty", table);
        bool is_noted =
            strstr("restores change_offsets", table) && strstr(to, "://"); /* the copy itself */
        require(ask_number(to, sql) == count + is_noted, "%s is not copied", table);
        require(is_declared_afresh || strstr(progress, text("%s: %ld of %ld", table, count, count)),
                "no progress for %s in\n%s", table, progress);
    }
}

static void expect_same_rows(const char *file, const char *other) {
    for (char *rest = text("%s", tables_of(file)); rest;) {
        const char *table = strsep(&rest, "\n");
        const char *lost = ask_sql(file, text("ATTACH '%s' AS other; SELECT * FROM %s"
                                              " EXCEPT SELECT * FROM other.%s",
                                              other, table, table));
        require(!*lost, "%s lost or changed\n%s", table, lost);
    }
}

PROCESS_TEST(copying, there_and_back_keeps_every_value_of_every_table) {
    Server *server = server_start((ServerOptions){
        scratch_path("site.db"),
        .environment = {"MORPION_WEBHOOK_ALLOW=127.0.0.1", "MORPION_PUSH_ALLOW=127.0.0.1",
                        "MORPION_PUBLIC_URL=https://games.example"}});
    site_fill(server);
    server_stop(server);
    /* More rows than are fetched, or sent unchecked, at once. */
    run_sql(server->db, "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1"
                        " FROM numbers WHERE n < 4500) INSERT INTO tokens"
                        " (hash, player, events_only, created_at, maker)"
                        " SELECT 'hash' || n, 9, 0, n, '' FROM numbers");
    run_sql(server->db, "INSERT INTO restores VALUES (1000, 999, 2, 3, 4, 1)");
    run_sql(server->db, "INSERT INTO left_behind VALUES ('somebody', 1)");
    run_sql(server->db, "INSERT INTO change_offsets VALUES (1, 1000)");
    /* These last only a moment in a server. */
    run_sql(server->db, "INSERT INTO work VALUES (0, 1, 2, 3, 4)");
    if (strstr(tables_of(server->db), "invitees"))
        run_sql(server->db, "INSERT INTO invitees VALUES (1, 9)");
    const char *url = postgres_new_site(), *back = scratch_path("back.db");
    expect_every_row(server->db, url, expect_exit(copy(server->db, url), 0)->err);
    expect_every_row(url, back, expect_exit(copy(url, back), 0)->err);
    expect_same_rows(server->db, back);
}

PROCESS_TEST(copying, a_site_reads_the_same_and_plays_on_after_each_move) {
    Server *server = server_start_shifted((ServerOptions){.db = scratch_path("site.db")});
    time_pass(server, HOUR_S);
    long start_ms = now_ms();
    Site site = site_fill(server);
    const char *targets[] = {postgres_new_site(), scratch_path("back.db")},
               *moves[] = {"a1 b2", "e6 d8"};
    for (int i = 0; i < COUNT_OF(targets); i++) {
        time_pass(server, 100);
        const char *before = site_observe(server, site);
        server_stop(server);
        expect_exit(copy(server->db, targets[i]), 0);
        expect_exit(morpion("verify", "--db", targets[i]), 0);
        server = server_start_shifted((ServerOptions){.db = targets[i]});
        cr_assert_str_eq(site_observe(server, site), before);

        Match timed = match_via(server, site.timed);
        expect_left(match_show(timed), "clock.x_ms", 500000, start_ms);
        match_play(timed, moves[i]);
        expect_json(match_create(with_header(timed.x, "Idempotency-Key: once"), ULTIMATE), 201,
                    "{'id': '%s'}", site.keyed);
        expect_status(post(anonymous(server), "/v1/tokens", "name=bob&password=correct-horse"),
                      201);
        match_run_script(timed.x, sign_up(server, text("new%d", i)), &tempest_won_by_o_at_limit);
    }
    server_verify(server);
}

PROCESS_TEST(copying, servers_that_wait_on_the_target_take_up_the_site_and_its_timers) {
    Server *old = serve(scratch_path("site.db"));
    Match match = match_start(sign_up(old, "ada"), sign_up(old, "bob"),
                              ULTIMATE ", 'clock': {'per_move_ms': 600000}");
    server_stop(old);
    Cluster cluster = cluster_start(postgres_new_site());
    expect_exit(copy(old->db, cluster.url), 0);
    match_play(match_via(cluster.b, match), "e5");
    time_pass(cluster.a, 601);
    postgres_await(cluster.url, "SELECT reason FROM matches", "timeout");
}

PROCESS_TEST(copying, a_target_that_has_players_is_refused_and_keeps_them) {
    Server *servers[] = {serve(scratch_path("site.db")), serve(postgres_new_site())};
    for (int i = 0; i < 2; i++) {
        sign_up(servers[i], text("p%d", i));
        server_stop(servers[i]);
    }
    for (int i = 0; i < 2; i++) {
        expect_refusal(copy(servers[1 - i]->db, servers[i]->db), "empty database");
        expect_refusal(copy(servers[i]->db, servers[i]->db), "empty database");
        cr_assert_str_eq(ask_sql(servers[i]->db, "SELECT name FROM players WHERE bot = 0"),
                         text("p%d", i));
    }
}

PROCESS_TEST(copying, one_that_fails_half_way_leaves_nothing_and_can_be_repeated) {
    Server *server = serve(scratch_path("site.db"));
    match_of_ada_and_bob(server);
    server_stop(server);
    const char *url = postgres_new_site();
    run_sql(server->db, "UPDATE seats SET match_pk = 99");
    expect_refusal(copy(server->db, url), "seats");
    cr_assert_eq(ask_number(url, "SELECT count(*) FROM tokens"), 0);
    run_sql(server->db, "UPDATE seats SET match_pk = 1");
    expect_exit(copy(server->db, url), 0);
}

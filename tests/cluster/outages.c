/* PostgreSQL goes away, or a server's connections do. */
#include "tests/cluster/cluster.h"

#include <signal.h>

static void expect_unavailable(Reply *reply) {
    expect_header(expect_problem(reply, 503, "storage_unavailable"), "Retry-After", "1");
}

static void expect_nothing_served(Match match) {
    const Server *server = match.x.server;
    expect_unavailable(match_move(match.x, match.id, "a1", 2));
    expect_unavailable(post(anonymous(server), "/v1/players", "name=eve"));
    expect_unavailable(request(match.x, "DELETE", "/v1/tokens/current", NULL));
    /* Another server may still reach the database, so not even a cached answer is safe. */
    expect_unavailable(get(anonymous(server), "/v1/matches/%s", match.id));
    expect_unavailable(get(anonymous(server), "/v1/matches"));
    expect_unavailable(get(anonymous(server), "/v1/export"));
    expect_unavailable(get(anonymous(server), "/healthz"));
}

PROCESS_TEST(outages, nothing_is_acknowledged_or_charged_and_all_goes_on_afterwards) {
    enum { AWAY_MS = 1500 };
    Postgres *postgres = postgres_start();
    Cluster cluster = cluster_start(postgres->url);
    Match match = match_start(sign_up(cluster.a, "ada"), sign_up(cluster.b, "bob"),
                              ULTIMATE ", 'clock': {'per_move_ms': 600000}");
    long start_ms = now_ms();
    match_play(match, "e5 d4");
    Events events = events_open(anonymous(cluster.b), match_path(match.id, "events"));
    events_next_match(&events);

    const int signals[] = {SIGINT, SIGQUIT};
    for (int i = 0; i < COUNT_OF(signals); i++) {
        postgres_stop(postgres, signals[i]);
        long stopped_ms = now_ms();
        expect_nothing_served(match);
        expect_nothing_served(match_via(cluster.b, match));
        if (cluster.c->process)
            server_stop(cluster.c);
        sleep_ms(AWAY_MS);
        start_ms += now_ms() - stopped_ms;
        postgres_resume(postgres);
        server_await_health(cluster.a);
        server_await_health(cluster.b);
        expect_left(match_show(match), "clock.x_ms", 600000, start_ms);
    }
    sign_up(cluster.b, "eve");
    match_play(match, "a1");
    expect_json(events_next_match(&events), 200, "{'ply': 3}");
    expect_json(get(match.o, "/v1/matches"), 200, "{'items.0.ply': 3}");
    server_verify(cluster.a);
    require(!strstr(file_read(cluster.b->process->err_path).data, postgres->password),
            "the log shows the password");

    postgres_stop(postgres, SIGINT);
    server_stop(cluster.b);
    expect_refusal(morpion("serve", "--listen", "127.0.0.1:0", "--db", postgres->url), "refused");
}

CLUSTER_TEST(outages, the_time_without_any_server_is_charged_to_nobody) {
    long start_ms = now_ms();
    Match match = match_start(sign_up(cluster.a, "ada"), sign_up(cluster.a, "bob"),
                              ULTIMATE ", 'clock': {'per_move_ms': 600000}");
    for (int i = 0; i < 3; i++) {
        Server *server = cluster_server(cluster, i);
        server_kill(server);
        postgres_await(
            cluster.url,
            text("SELECT count(*) FROM pg_stat_activity WHERE %s", connections_of(server)), "0");
    }
    sleep_ms(500);
    start_ms += 500;
    /* A slow machine would make the gap long enough to be struck off anyway, so look at the mark
     * that does it. Only a server that comes to a deserted site may leave one. */
    for (int i = 0; i < 2; i++) {
        Server *server = cluster_server(cluster, i);
        WriteLock *lock = postgres_lock(cluster.url);
        server_restart(server);
        cr_assert_eq(ask_number(cluster.url, "SELECT written_at FROM site") == 0, i == 0);
        postgres_unlock(lock, "");
        postgres_await(cluster.url, "SELECT written_at > 0 FROM site", "t");
        server_await_health(server);
        expect_left(match_show(match_via(server, match)), "clock.x_ms", 600000, start_ms);
    }
}

CLUSTER_TEST(outages, a_move_whose_connection_breaks_is_refused_and_can_be_sent_again) {
    Match match = match_of_ada_and_bob(cluster.a);
    /* The move's own write ends its connection, after the server has decided on it. */
    postgres_unlock(postgres_lock(cluster.url),
                    "CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS"
                    " 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60); END';"
                    "CREATE CONSTRAINT TRIGGER hang_up AFTER UPDATE ON matches INITIALLY DEFERRED"
                    " FOR EACH ROW EXECUTE FUNCTION hang_up()");
    expect_unavailable(match_move(match.x, match.id, "e5", 0));
    Reply *unsure = match_move(with_header(match.x, "Morpion-Repeats-503: 1"), match.id, "e5", 0);
    expect_header(expect_problem(unsure, 504, "storage_unavailable"), "Retry-After", "1");
    postgres_unlock(postgres_lock(cluster.url), "DROP TRIGGER hang_up ON matches");
    for (int i = 0; i < 3; i++)
        expect_json(match_show(match_via(cluster_server(cluster, i), match)), 200, "{'ply': 0}");
    match_play(match, "f6");
}

CLUSTER_TEST(outages, a_server_that_hangs_with_the_write_lock_loses_it) {
    Match match = match_of_ada_and_bob(cluster.a);
    const char *queued = text("SELECT count(*) FROM pg_stat_activity WHERE %s"
                              " AND wait_event = 'advisory'",
                              connections_of(cluster.b));
    WriteLock *lock = postgres_lock(cluster.url);
    postgres_await(cluster.url, queued, "1");
    kill(cluster.b->process->pid, SIGSTOP);
    postgres_unlock(lock, "");
    for (long start_ms = now_ms(); match_move(match.x, match.id, "e5", 0)->status != 200;)
        require(now_ms() - start_ms < PATIENCE_MS, "the site is stuck");
    server_thaw(cluster.b);
    server_await_health(cluster.b);
    match_play(match_via(cluster.b, match), "d4");
}

PROCESS_TEST(outages, a_server_that_hangs_as_it_starts_keeps_no_other_out) {
    /* Its own, since the lock for migrations is the whole database's. */
    const char *url = postgres_start()->url;
    server_stop(server_start((ServerOptions){.db = url}));
    WriteLock *lock = postgres_lock(url);
    postgres_run_locked(lock, "LOCK TABLE morpion_format");
    Process *stuck = morpion("serve", "--listen", "127.0.0.1:0", "--db", url);
    postgres_await(url, "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'relation'", "1");
    kill(stuck->pid, SIGSTOP);
    postgres_unlock(lock, "");
    sign_up(server_start((ServerOptions){.db = url}), "ada");
}

PROCESS_TEST(outages, requests_do_not_queue_up_behind_a_database_that_is_silent) {
    Postgres *postgres = postgres_start();
    Server *server =
        server_start((ServerOptions){.db = text("%s?connect_timeout=2", postgres->url)});
    WriteLock *lock = postgres_lock(postgres->url);
    kill(postgres->process->pid, SIGSTOP);
    postgres_unlock(lock, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE "
                          "application_name = 'morpion'");
    /* If each waited out a connection's timeout in turn, the last would outlast the client's. */
    Reply *replies[200];
    while (get(anonymous(server), "/v1/matches")->status == 200)
        continue;
    for (int i = 0; i < COUNT_OF(replies); i++)
        replies[i] = request_begin(anonymous(server), "GET", "/v1/matches", NULL);
    for (int i = 0; i < COUNT_OF(replies); i++)
        expect_unavailable(request_await(replies[i]));
    server_stop(server);
}

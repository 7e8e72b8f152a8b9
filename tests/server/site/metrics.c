/* /metrics. tests/deploy/metrics.sh checks its format. */
#include "tests/support/harness.h"
#include "tests/support/waiting.h"

static void expect_metric(const Server *server, const char *name, long wanted) {
    long value = server_metric(server, name);
    require(value == wanted, "%s is %ld, not %ld", name, value, wanted);
}

SERVER_TEST(metrics, count_what_happened_once) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5 d4");
    expect_status(match_move(match.o, match.id, "d4", 1), 200);
    expect_status(match_move(match.x, match.id, "i9", 2), 422);
    for (int i = 0; i < 2; i++)
        expect_status(match_act(match.x, match.id, "resign"), 200);
    expect_metric(server, "morpion_http_request_duration_seconds_count", 11);
    expect_metric(server, "morpion_http_requests_total{code='201'}", 3);
    expect_metric(server, "morpion_http_requests_total{code='422'}", 1);
    expect_metric(server, "morpion_moves_total", 2);
    expect_metric(server, "morpion_matches_finished_total", 1);
    expect_metric(server, "morpion_commit_failures_total", 0);
    require(server_metric(server, "morpion_commit_duration_seconds_count") >= 7,
            "commits are missing");
}

SERVER_TEST(metrics, gauges_rise_and_fall) {
    Match match = match_of_ada_and_bob(server);
    Events first = events_open(match.x, "/v1/me/events");
    Events second = events_open(match.o, match_path(match.id, "events"));
    expect_metric(server, "morpion_waiters", 2);
    expect_metric(server, "morpion_connections", 3);
    request_cancel(first.reply);
    request_cancel(second.reply);
    while (server_metric(server, "morpion_waiters") != 0 ||
           server_metric(server, "morpion_connections") != 1)
        sleep_ms(10);
}

PROCESS_TEST(metrics, need_the_admin_token_once_there_is_one) {
    Server *server = server_start((ServerOptions){.flags = {"--admin-token", "secret"}});
    expect_problem(get(anonymous(server), "/metrics"), 401, "unauthorized");
    expect_problem(get(with_token(anonymous(server), "secreT"), "/metrics"), 401, "unauthorized");
    expect_problem(get(sign_up(server, "ada"), "/metrics"), 403, "forbidden");
    Reply *shown = expect_status(get(with_token(anonymous(server), "secret"), "/metrics"), 200);
    expect_header(shown, "Content-Type", "text/plain; version=0.0.4");
    expect_status(get(anonymous(server), "/healthz"), 200);
}

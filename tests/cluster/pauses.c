/* One server stands still while the others run. */
#include "tests/cluster/cluster.h"

enum { TURN_S = 600, SPARE_S = 8 };

/* Freezes `b` a few seconds before x runs out of time, and skips those on the store's clock. */
static Match freeze_before_the_flag(Cluster cluster) {
    Match match = match_start(sign_up(cluster.a, "ada"), sign_up(cluster.a, "bob"),
                              text(ULTIMATE ", 'clock': {'per_move_ms': %d}", TURN_S * 1000));
    match_play(match_via(cluster.b, match), "e5 d4");
    time_pass(cluster.a, TURN_S - SPARE_S);
    server_await_health(cluster.b);
    server_freeze(cluster.b);
    postgres_unlock(postgres_lock(cluster.url),
                    text("UPDATE site SET play_clock_ms = play_clock_ms + %d", SPARE_S * 1000));
    return match;
}

static void await_the_deadline(Cluster cluster, Reply *move) {
    const char *is_past = text("SELECT count(*) FROM site, matches"
                               " WHERE play_clock_ms > turn_started_ms + %d",
                               TURN_S * 1000 + 500);
    while (!ask_number(cluster.url, is_past))
        requests_advance(20);
    cr_assert_not(move->done);
}

CLUSTER_TEST(pauses, a_move_that_came_to_a_paused_server_in_time_counts) {
    Match match = freeze_before_the_flag(cluster);
    Reply *move =
        request_begin(via(cluster.b, match.x), "POST", match_path(match.id, "moves"), "move=a1");
    await_the_deadline(cluster, move);
    expect_json(match_show(match), 200, "{'status': 'active'}");
    server_thaw(cluster.b);
    expect_json(request_await(move), 200, "{'ply': 3, 'status': 'active'}");
    server_verify(cluster.a);
}

CLUSTER_TEST(pauses, a_flag_does_not_wait_for_ever_for_a_paused_server) {
    Match match = freeze_before_the_flag(cluster);
    expect_json(await_value(cluster.a, text("/v1/matches/%s", match.id), "status", "'finished'"),
                200, "{'result': {'winner': 'o', 'reason': 'timeout'}}");
    server_thaw(cluster.b);
}

CLUSTER_TEST(pauses, only_a_dead_server_is_no_longer_counted_on) {
    const char *count = "SELECT length(progress) - length(replace(progress, '@', '')) FROM site";
    postgres_await(cluster.url, count, "3");
    server_freeze(cluster.b);
    server_kill(cluster.c);
    postgres_await(cluster.url, count, "2");
    sleep_ms(500);
    cr_assert_eq(ask_number(cluster.url, count), 2);
    server_thaw(cluster.b);
}

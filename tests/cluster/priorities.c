/* Who waits for whom, shown by locks that the test holds. */
#include "tests/cluster/cluster.h"

static WriteLock *lock_table(Cluster cluster, const char *table) {
    WriteLock *lock = postgres_lock(cluster.url);
    postgres_run_locked(lock, text("COMMIT; BEGIN; LOCK TABLE %s", table));
    return lock;
}

CLUSTER_TEST(priorities, a_cached_read_waits_for_no_writer_and_is_still_up_to_date) {
    Match match = match_of_ada_and_bob(cluster.a), there = match_via(cluster.b, match);
    match_play(match, "e5");
    WriteLock *lock = postgres_lock(cluster.url);
    Reply *move = request_begin(there.o, "POST", match_path(match.id, "moves"), "move=d4");
    postgres_await(
        cluster.url,
        text("SELECT count(*) FROM pg_stat_activity WHERE %s AND wait_event = 'advisory'",
             connections_of(cluster.b)),
        "1");
    expect_json(get(there.o, "/v1/me/turn"), 200, "{'ply': 1}");
    expect_json(match_show(there), 200, "{'ply': 1}");
    cr_assert_not(move->done);
    postgres_unlock(lock, "");
    expect_status(request_await(move), 200);
}

CLUSTER_TEST(priorities, play_goes_on_while_every_reader_of_standings_is_stuck) {
    Tournament cup = tournament_start(cluster.a, 2, "");
    Match match = match_of_ada_and_bob(cluster.a), there = match_via(cluster.b, match);
    WriteLock *lock = lock_table(cluster, "entrants");
    Reply *reads[8];
    for (int i = 0; i < COUNT_OF(reads); i++)
        reads[i] = request_begin(anonymous(cluster.b), "GET",
                                 text("/v1/tournaments/%s/standings", cup.id), NULL);
    while (server_metric(cluster.b, "morpion_queued_reads") < COUNT_OF(reads) - 2)
        sleep_ms(5);
    /* That server has yet to look either token up. */
    match_play(there, "e5");
    expect_json(get(there.o, "/v1/me/turn"), 200, "{'ply': 1}");
    Events events = events_open(there.o, "/v1/me/events");
    expect_json(events_next_match(&events), 200, "{'ply': 1}");
    for (int i = 0; i < COUNT_OF(reads); i++)
        cr_assert_not(reads[i]->done);
    postgres_unlock(lock, "");
    cr_assert_eq(requests_count_status(reads, COUNT_OF(reads), 200), COUNT_OF(reads));
}

CLUSTER_TEST(priorities, a_flag_waits_for_a_move_whose_token_another_server_is_looking_up) {
    Client ada = sign_up(cluster.a, "ada"), bob = sign_up(cluster.a, "bob");
    Match match = match_start(ada, bob, ULTIMATE ", 'clock': {'per_move_ms': 600000}");
    server_stop(cluster.c);
    WriteLock *lock = lock_table(cluster, "tokens");
    Reply *move =
        request_begin(via(cluster.b, ada), "POST", match_path(match.id, "moves"), "move=e5");
    const char *stuck =
        text("SELECT count(*) FROM pg_stat_activity WHERE %s AND wait_event = 'relation'",
             connections_of(cluster.b));
    while (!ask_number(cluster.url, stuck))
        requests_advance(5);
    time_pass(cluster.a, 601);
    for (int i = 0; i < 5; i++) {
        sleep_ms(100);
        expect_json(get(anonymous(cluster.a), "/v1/matches/%s", match.id), 200,
                    "{'status': 'active'}");
    }
    postgres_unlock(lock, "");
    expect_json(request_await(move), 200, "{'ply': 1, 'status': 'active'}");
}

CLUSTER_TEST(priorities, chores_read_no_match_of_which_there_is_nothing_to_say) {
    matches_create(sign_up(cluster.a, "ada"), 20, ULTIMATE ", 'side': 'x', 'computer': 1");
    for (int i = 0; i < 3; i++)
        match_create(sign_up(cluster_server(cluster, i), text("p%d", i)), ULTIMATE);
    WriteLock *lock = lock_table(cluster, "matches");
    long until_ms = ask_number(cluster.url, "SELECT play_clock_ms FROM site") + 600;
    postgres_await(cluster.url, text("SELECT play_clock_ms > %ld FROM site", until_ms), "t");
    postgres_unlock(lock, "");
}

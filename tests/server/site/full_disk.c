/* A limit on the size of the server's files stands in for a full disk: its writes fail. */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"

#include <sys/resource.h>

#define FILES_ONLY "it fills the disk under the file; tests/cluster has PostgreSQL's outages"

static void limit_file_size(const Server *server, rlim_t bytes) {
    only_on_sqlite(FILES_ONLY);
    struct rlimit limit;
    require(prlimit(server->process->pid, RLIMIT_FSIZE, NULL, &limit) == 0, "cannot read a limit");
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    require(prlimit(server->process->pid, RLIMIT_FSIZE, &limit, NULL) == 0, "cannot set a limit");
}

static void fill_disk(const Server *server) {
    limit_file_size(server, 0);
}

/* The server must notice by itself: a load balancer sends nothing else to an unhealthy one. */
static void free_disk(const Server *server) {
    limit_file_size(server, RLIM_INFINITY);
    for (long start_ms = now_ms(); get(anonymous(server), "/healthz")->status != 200; sleep_ms(20))
        require(now_ms() - start_ms < 30000, "/healthz does not recover");
}

static void expect_unavailable(Reply *reply) {
    expect_problem(reply, 503, "storage_unavailable");
    const char *seconds = reply_header(reply, "Retry-After");
    require(seconds && *seconds >= '1' && *seconds <= '9', "%s", reply_describe(reply));
}

SERVER_TEST(full_disk, a_move_is_refused_unseen_and_can_be_made_later) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5");
    Reply *before = match_show(match);
    fill_disk(server);
    expect_unavailable(match_move(match.o, match.id, "d4", 1));
    expect_unavailable(match_move(match.o, match.id, "d4", 1));
    expect_status(get(anonymous(server), "/healthz"), 503);
    expect_same(match_show(match), before, "");

    free_disk(server);
    expect_same(match_show(match), before, "");
    match_play(match, "f6");
    server_kill(server);
    server_restart(server);
    expect_json(match_show(match), 200, "{'ply': 2, 'last_move': 'f6'}");
    server_verify(server);
}

SERVER_TEST(full_disk, no_kind_of_write_is_acknowledged_or_remembered) {
    Match match = match_of_ada_and_bob(server);
    Client ada = with_header(match.x, "Idempotency-Key: k1");
    const char *waiting = reply_text(match_create(match.x, "'game': 'tempest'"), "id");
    Reply *matches = get(ada, "/v1/matches");
    Reply *profile = get(ada, "/v1/me");
    fill_disk(server);
    expect_unavailable(post(anonymous(server), "/v1/players", "name=eve"));
    expect_unavailable(post(match.x, "/v1/tokens", "{}"));
    expect_unavailable(request(match.x, "DELETE", "/v1/tokens/current", NULL));
    expect_unavailable(match_create(ada, "'game': 'ultimate'"));
    expect_unavailable(match_act(match.o, waiting, "join"));
    expect_unavailable(match_act(match.x, waiting, "abort"));
    expect_unavailable(match_act(match.x, match.id, "resign"));

    free_disk(server);
    expect_same(get(ada, "/v1/matches"), matches, "");
    expect_same(get(ada, "/v1/me"), profile, "");
    sign_up(server, "eve");
    expect_status(match_create(ada, "'game': 'tempest'"), 201);
    expect_status(match_act(match.o, waiting, "join"), 200);
    server_verify(server);
}

SERVER_TEST(full_disk, moves_that_share_a_failed_commit_all_fail) {
    Match match = match_of_ada_and_bob(server);
    fill_disk(server);
    /* Copies look like retries of the first, which must not count before it is on disk. */
    Reply *replies[12];
    for (int i = 0; i < COUNT_OF(replies); i++)
        replies[i] = request_begin(match.x, "POST", match_path(match.id, "moves"), "move=e5&ply=0");
    for (int i = 0; i < COUNT_OF(replies); i++)
        expect_unavailable(request_await(replies[i]));
    free_disk(server);
    expect_json(match_show(match), 200, "{'ply': 0}");
}

SERVER_TEST(full_disk, a_write_that_is_cut_short_is_gone_after_a_crash) {
    only_on_sqlite(FILES_ONLY);
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5");
    limit_file_size(server, file_read(text("%s-wal", server->db)).size + 1000);
    expect_unavailable(match_move(match.o, match.id, "d4", 1));
    server_kill(server);
    server_restart(server);
    expect_json(match_show(match), 200, "{'ply': 1}");
    match_play(match, "f6");
    server_verify(server);
}

PROCESS_TEST(full_disk, the_time_without_a_disk_is_charged_to_nobody) {
    Server *server = server_start_in_shifted_time();
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    long start_ms = now_ms();
    Match match = match_start(ada, bob, "'game': 'ultimate', 'clock': {'initial_ms': 600000}");
    time_pass(server, 100);
    fill_disk(server);
    /* The first hour passes before the server knows of the failure, and the second after. */
    for (int hour = 0; hour < 2; hour++) {
        time_pass(server, HOUR_S);
        expect_unavailable(match_move(ada, match.id, "e5", 0));
        expect_json(match_show(match), 200, "{'status': 'active'}");
    }
    free_disk(server);
    expect_left(match_play(match, "e5"), "clock.x_ms", 500000, start_ms);
    time_pass(server, 601);
    expect_json(get(ada, "/v1/matches/%s?after=3", match.id), 200, "{'result.reason': 'timeout'}");
    server_verify(server);
}

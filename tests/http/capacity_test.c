#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "tests/http/site.h"

TestSuite(capacity, .init = site_limit_time, .fini = site_stop);

static void limit_descriptors(rlim_t count) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_max < count)
        cr_skip_test("needs %d descriptors", (int)count);
    limit.rlim_cur = count;
    cr_assert_eq(setrlimit(RLIMIT_NOFILE, &limit), 0);
}

static pthread_barrier_t gate;

static void block_loop(HttpExchange *exchange) {
    pthread_barrier_wait(&gate);
    pthread_barrier_wait(&gate);
    site_answer(exchange, 200, "");
}

/* The loop is blocked while the requests are sent, so that exactly `count` are ready at once. */
static void serve_all_at_once(int count) {
    int fds[256];
    site.custom = block_loop;
    pthread_barrier_init(&gate, NULL, 2);
    site_start((HttpConfig){.loop_count = 1});
    for (int i = 0; i < count; i++)
        fds[i] = site_connect();
    int blocker = site_connect();
    for (int round = 0; round < 6; round++) {
        client_get(blocker, "/custom");
        pthread_barrier_wait(&gate);
        for (int i = 0; i < count; i++)
            client_get(fds[i], round % 2 ? "/later" : "/");
        pthread_barrier_wait(&gate);
        client_read_reply(blocker);
        for (int i = 0; i < count; i++)
            client_read_reply(fds[i]);
    }
    cr_assert_eq(site.handled_count, 6 * (count + 1));
}

Test(capacity, exactly_128_busy_connections_do_not_stall) {
    serve_all_at_once(128);
}

Test(capacity, exactly_256_busy_connections_do_not_stall) {
    serve_all_at_once(256);
}

Test(capacity, thousands_of_idle_streams_are_woken_and_closed) {
    enum { COUNT = 3000 };
    static int fds[COUNT];
    limit_descriptors(2 * COUNT + 200);
    site_start((HttpConfig){0});
    for (int i = 0; i < COUNT; i++)
        fds[i] = site_get("/events");
    for (int i = 0; i < COUNT; i++)
        client_read_head(fds[i]);
    cr_assert_eq(client_read_reply(site_get("/later")).status, 200);
    site_release();
    for (int i = 0; i < COUNT; i++)
        client_expect(fds[i], "4\r\ntick\r\n");
    for (int i = 0; i < COUNT; i += 2)
        close(fds[i]);
    EVENTUALLY(site.closed_count == COUNT / 2);
    site_stop();
    cr_assert_eq(site.closed_count, COUNT);
}

static void tell_loop(HttpExchange *exchange) {
    char text[32];
    (void)snprintf(text, sizeof text, "%p", (void *)http_loop_of(exchange));
    site_answer(exchange, 200, text);
}

Test(capacity, connections_are_spread_evenly) {
    site.custom = tell_loop;
    site_start((HttpConfig){.loop_count = 3});
    Reply first = client_read_reply(site_get("/custom"));
    int same_count = 1;
    for (int i = 1; i < 30; i++) {
        Reply reply = client_read_reply(site_get("/custom"));
        same_count += strcmp(reply.body, first.body) == 0;
    }
    cr_assert_eq(same_count, 10);
}

Test(capacity, past_the_limit_clients_are_refused_until_one_leaves) {
    site_start((HttpConfig){.max_connections = 2});
    int first = site_connect();
    site_connect();
    int refused = site_get("/");
    client_send_filler(refused, 1 << 20);
    cr_assert_eq(client_read_reply(refused).status, 503);
    client_expect_end(refused);
    close(first);
    EVENTUALLY(http_server_connection_count(site.server) == 1);
    cr_assert_eq(client_read_reply(site_get("/")).status, 200);
}

Test(capacity, without_descriptors_clients_are_refused_and_then_served_again) {
    enum { LIMIT = 128 };
    site_start((HttpConfig){0});
    limit_descriptors(LIMIT);
    int hoard[LIMIT] = {0}, count = 0;
    while (count < LIMIT && (hoard[count] = open("/dev/null", O_RDONLY)) >= 0)
        count++;
    cr_assert_gt(count, 1);
    close(hoard[--count]);
    cr_assert_eq(client_read_reply(site_connect()).status, 503);
    while (count)
        close(hoard[--count]);
    cr_assert_eq(client_read_reply(site_get("/")).status, 200);
}

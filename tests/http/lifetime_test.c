#include <dirent.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "tests/http/site.h"

TestSuite(lifetime, .init = site_limit_time, .fini = site_stop);

static void expect_no_start(const char *listen, const char *reason) {
    char error[200] = "";
    HttpConfig config = site_complete_config((HttpConfig){.listen = listen});
    cr_assert_null(http_server_start(&config, error, sizeof error), "%s", listen);
    cr_assert(strstr(error, listen) && strstr(error, reason), "%s", error);
}

Test(lifetime, a_malformed_address_is_explained) {
    const char *addresses[] = {"8080", ":0", "127.0.0.1:", "127.0.0.1:65536", "::1:0", "[::1]"};
    for (size_t i = 0; i < sizeof addresses / sizeof *addresses; i++)
        expect_no_start(addresses[i], "HOST:PORT");
}

Test(lifetime, a_port_is_refused_while_in_use_and_free_right_after) {
    site_start((HttpConfig){0});
    char address[80];
    (void)snprintf(address, sizeof address, "%s", http_server_address(site.server));
    expect_no_start(address, "in use");
    client_read_reply(site_get("/"));
    site_stop();
    site_start((HttpConfig){.listen = address});
    cr_assert_str_eq(http_server_address(site.server), address);
}

Test(lifetime, an_ipv6_address_is_written_in_brackets) {
    char error[200] = "";
    HttpConfig config = site_complete_config((HttpConfig){.listen = "[::1]:0"});
    site.server = http_server_start(&config, error, sizeof error);
    if (!site.server && (strstr(error, "Cannot assign") || strstr(error, "not supported")))
        cr_skip_test("no IPv6 here");
    cr_assert_not_null(site.server, "%s", error);
    cr_assert_eq(strncmp(http_server_address(site.server), "[::1]:", 6), 0);
}

Test(lifetime, stopping_answers_polls_ends_endless_streams_and_cuts_the_rest) {
    site_start((HttpConfig){0});
    int idle = site_connect(), partial = site_connect();
    client_send(partial, "GET /?a HTTP/1.1\r\nHost: test\r\n");
    int polling = site_get("/poll"), events = site_get("/events"), export = site_get("/export");
    EVENTUALLY(site.waiting_count == 3);
    site_stop();
    cr_assert_eq(site.closed_count, 2);
    Reply reply = client_read_reply(polling);
    cr_assert(reply.status == 503 && strstr(reply.head, "Connection: close"), "%s", reply.head);
    client_read_head(events);
    client_expect(events, "0\r\n\r\n");
    client_read_head(export);
    client_expect_end(export);
    client_expect_end(events);
    client_expect_end(idle);
    client_drain(partial);
}

static int count_descriptors(void) {
    DIR *folder = opendir("/proc/self/fd");
    int count = 0;
    while (folder && readdir(folder))
        count++;
    if (folder)
        closedir(folder);
    return count;
}

Test(lifetime, stopping_waits_for_no_stuck_client_and_leaves_no_descriptor) {
    int before = count_descriptors();
    site_start((HttpConfig){0});
    int fds[] = {site_get("/big"), site_get("/flood"), site_connect()};
    client_send(fds[2], "POST / HTTP/1.1\r\nHost: test\r\nContent-Length: 99999\r\n\r\n");
    EVENTUALLY(site.handled_count == 3);
    site_stop();
    cr_assert_eq(site.closed_count, 1);
    cr_assert_eq(count_descriptors(), before + 3);
}

static void *stop_site(void *argument) {
    site_stop();
    return argument;
}

/* Returns once the only loop has begun to stop. */
static pthread_t begin_stop(void) {
    int witness = site_get("/");
    client_read_reply(witness);
    pthread_t stopper;
    pthread_create(&stopper, NULL, stop_site, NULL);
    client_expect_end(witness);
    return stopper;
}

Test(lifetime, stopping_waits_for_an_answer_however_late) {
    site_start((HttpConfig){.loop_count = 1});
    int fd = site_get("/park");
    EVENTUALLY(site.waiting_count == 1);
    pthread_t stopper = begin_stop();
    cr_assert_not(client_has_input(fd, 1200)); /* longer than answers get to drain */
    site_release();
    cr_assert_eq(client_read_reply(fd).status, 200);
    pthread_join(stopper, NULL);
}

static HttpLoop *_Atomic held;
static HttpExchange *_Atomic kept;

static void hold_loop(HttpExchange *exchange) {
    http_loop_hold(http_loop_of(exchange));
    held = http_loop_of(exchange);
    site_answer(exchange, 200, "");
}

static void release_loop(Task *task) {
    (void)task;
    http_loop_release(held);
    held = NULL;
}

Test(lifetime, stopping_waits_for_a_held_loop) {
    static Task task = {.run = release_loop};
    site.custom = hold_loop;
    site_start((HttpConfig){.loop_count = 1});
    client_read_reply(site_get("/custom"));
    pthread_t stopper = begin_stop();
    usleep(100 * 1000);
    cr_assert_neq(pthread_tryjoin_np(stopper, NULL), 0);
    http_loop_post(held, &task);
    pthread_join(stopper, NULL);
    cr_assert_null(held);
}

static void keep(HttpExchange *exchange) {
    kept = exchange;
}

static bool asking;

static void answer_interrupted(void *context) {
    site_answer(context, asking ? 500 : 503, "");
}

static void ask_for_interrupt(Task *task) {
    (void)task;
    asking = true;
    http_on_interrupt(kept, answer_interrupted, kept);
    asking = false;
}

Test(lifetime, an_interrupt_asked_for_while_stopping_comes_after_the_call) {
    static Task task = {.run = ask_for_interrupt};
    site.custom = keep;
    site_start((HttpConfig){.loop_count = 1});
    int fd = site_get("/custom");
    EVENTUALLY(kept);
    pthread_t stopper = begin_stop();
    http_loop_post(http_loop_of(kept), &task);
    cr_assert_eq(client_read_reply(fd).status, 503);
    pthread_join(stopper, NULL);
}

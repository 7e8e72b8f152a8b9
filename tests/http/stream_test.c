#include <stdio.h>
#include <string.h>

#include "tests/http/site.h"

TestSuite(stream, .init = site_limit_time, .fini = site_stop);

/* With an older connection in the same daemon, since the library looks after its oldest on every
 * pass, which would hide a connection that it has forgotten. */
static void start_with_bystander(void) {
    site_start((HttpConfig){.loop_count = 1});
    client_read_reply(site_get("/"));
}

static int open_stream(const char *path) {
    int fd = site_get(path);
    Reply reply = client_read_head(fd);
    cr_assert_not_null(strstr(reply.head, "Transfer-Encoding: chunked"), "%s", reply.head);
    return fd;
}

Test(stream, ends_with_the_last_chunk_and_keeps_the_connection) {
    start_with_bystander();
    int fd = open_stream("/count");
    client_expect(fd, "1\r\n3\r\n1\r\n2\r\n1\r\n1\r\n0\r\n\r\n");
    client_get(fd, "/");
    cr_assert_eq(client_read_reply(fd).status, 200);
    cr_assert_eq(site.closed_count, 1);
}

Test(stream, a_failure_leaves_out_the_last_chunk) {
    start_with_bystander();
    int fd = open_stream("/fail");
    client_expect(fd, "1\r\n1\r\n");
    client_expect_end(fd);
    cr_assert_eq(site.closed_count, 1);
}

Test(stream, over_http_1_0_the_end_is_a_close_and_a_failure_is_a_reset) {
    start_with_bystander();
    int whole = site_connect(), failed = site_connect();
    client_send(whole, "GET /count HTTP/1.0\r\n\r\n");
    client_read_head(whole);
    client_expect(whole, "321");
    client_expect_end(whole);
    client_send(failed, "GET /fail HTTP/1.0\r\n\r\n");
    cr_assert_not(client_drain(failed));
}

Test(stream, head_gets_nothing_after_the_head) {
    start_with_bystander();
    int fd = site_connect();
    client_send(fd, "HEAD /events HTTP/1.1\r\nHost: test\r\n\r\n");
    cr_assert_eq(client_read_head(fd).status, 200);
    client_expect_end(fd);
    cr_assert_eq(site.closed_count, 1);
}

Test(stream, sends_only_when_woken) {
    start_with_bystander();
    int fd = open_stream("/events");
    cr_assert_not(client_has_input(fd, 50));
    for (int i = 0; i < 100; i++) {
        site_release();
        site_release();
        client_expect(fd, "4\r\ntick\r\n4\r\ntick\r\n");
    }
}

Test(stream, a_hang_up_closes_it_whether_it_waits_or_sends) {
    start_with_bystander();
    close(open_stream("/events"));
    close(open_stream("/flood"));
    close(site_get("/events"));
    EVENTUALLY(site.closed_count == 3);
    EVENTUALLY(http_server_connection_count(site.server) == 1);
}

static int pull_count;

static ssize_t pull_after_waking_itself(void *context, char *into, size_t room) {
    if (++pull_count > 2)
        return HTTP_STREAM_END;
    if (pull_count == 2)
        return snprintf(into, room, "%zu", room);
    http_stream_wake(context);
    return HTTP_STREAM_WAIT;
}

static void count_closed(void *context) {
    (void)context;
    site.closed_count++;
}

static void stream_now(HttpTimer *timer);
static HttpTimer delay = {.fire = stream_now};
static HttpExchange *delayed;

static void stream_now(HttpTimer *timer) {
    (void)timer;
    HttpStream stream = {pull_after_waking_itself, count_closed, delayed, .block_size = 77};
    http_answer_stream(delayed, &(HttpHead){.status = 200}, &stream);
}

static void stream_later(HttpExchange *exchange) {
    delayed = exchange;
    http_timer_start(http_loop_of(exchange), &delay, 20);
}

Test(stream, may_start_late_and_be_woken_inside_its_own_pull) {
    site.custom = stream_later;
    start_with_bystander();
    client_expect(open_stream("/custom"), "2\r\n77\r\n0\r\n\r\n");
}

Test(stream, is_closed_if_the_client_left_before_it_began) {
    site.custom = stream_later;
    start_with_bystander();
    close(site_get("/custom"));
    EVENTUALLY(site.closed_count == 1);
}

#include <stdio.h>
#include <string.h>

#include "tests/http/site.h"

TestSuite(large_body, .init = site_limit_time, .fini = site_stop);

enum { LARGE = 100000, SHARE = 250000, SHORT_MS = 200 };

static size_t size_for_path(const char *path) {
    (void)path;
    return LARGE;
}

/* The query names the sender. */
static HttpSender sender_by_query(void *context, const HttpExchange *exchange) {
    (void)context;
    return (HttpSender){(uint64_t)*http_request(exchange)->query, SHARE};
}

static int begin_post(const char *target) {
    char head[200];
    snprintf(head, sizeof head, "POST %s HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n",
             target, LARGE);
    int fd = site_connect();
    client_send(fd, head);
    return fd;
}

static int post_whole(const char *target) {
    int fd = begin_post(target);
    client_send_filler(fd, LARGE);
    return fd;
}

Test(large_body, a_sender_has_a_share_until_the_answers_and_cannot_take_anothers) {
    site_start((HttpConfig){.large_body_size = size_for_path, .find_sender = sender_by_query});
    int first = post_whole("/park?a"), second = post_whole("/park?a");
    EVENTUALLY(site.waiting_count == 2);
    cr_assert_geq(client_read_reply(post_whole("/echo?a")).status, 400);
    post_whole("/park?b");
    EVENTUALLY(site.waiting_count == 3);
    site_release();
    cr_assert_eq(client_read_head(first).status, 200);
    cr_assert_eq(client_read_head(second).status, 200);
    close(first);
    close(second);
    EVENTUALLY(http_server_connection_count(site.server) == 1);
    post_whole("/park?a");
    post_whole("/park?a");
    EVENTUALLY(site.waiting_count == 2);
    site_release();
}

Test(large_body, what_is_only_promised_takes_no_room) {
    site_start((HttpConfig){.large_body_size = size_for_path, .find_sender = sender_by_query});
    for (int i = 0; i < 40; i++)
        client_send_filler(begin_post("/park?a"), 100);
    post_whole("/park?a");
    EVENTUALLY(site.waiting_count == 1);
    site_release();
}

Test(large_body, one_that_keeps_coming_may_outlast_the_request_timeout) {
    site_start((HttpConfig){.large_body_size = size_for_path, .request_timeout_ms = SHORT_MS});
    int fd = begin_post("/park");
    for (int sent = 0; sent < LARGE; sent += LARGE / 50) {
        client_send_filler(fd, LARGE / 50);
        usleep(4 * SHORT_MS * 1000 / 50);
    }
    EVENTUALLY(site.waiting_count == 1);
    site_release();
}

/* What it has sent would be good for twelve seconds, if time could be saved up without a bound. */
Test(large_body, one_that_has_turned_into_a_trickle_is_cut_off) {
    site_start((HttpConfig){.large_body_size = size_for_path, .request_timeout_ms = SHORT_MS});
    int fd = begin_post("/park");
    client_send_filler(fd, LARGE - 1000);
    for (int sent = 0; !client_has_input(fd, 10); sent++) {
        cr_assert_lt(sent, 900, "it is still open");
        send(fd, "x", 1, MSG_NOSIGNAL);
    }
    client_drain(fd);
    cr_assert_eq(site.handled_count, 0);
}

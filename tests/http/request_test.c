#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

#include "tests/http/site.h"

TestSuite(request, .init = site_limit_time, .fini = site_stop);

static void expect_echo(int fd, const char *text) {
    Reply reply = client_read_reply(fd);
    cr_assert_eq(reply.status, 200, "%s", reply.head);
    cr_assert_str_eq(reply.body, text);
}

static void expect_refusal(int fd, int status) {
    Reply reply = client_read_reply(fd);
    cr_assert_eq(reply.status, status, "%s", reply.head);
    cr_assert_not_null(strstr(reply.head, "Connection: close"));
    cr_assert_eq(reply.body[strlen(reply.body) - 1], '|', "a body was handed over");
    client_expect_end(fd);
}

Test(request, one_connection_serves_immediate_and_deferred_answers) {
    site_start((HttpConfig){0});
    int fd = site_get("/a?b=c");
    expect_echo(fd, "GET|/a|b=c|");
    client_send(fd, "POST /later HTTP/1.1\r\nHost: test\r\nContent-Length: 5\r\n\r\nhello");
    expect_echo(fd, "POST|/later||hello");
    client_get(fd, "/d?");
    expect_echo(fd, "GET|/d||");
}

Test(request, pipelined_requests_are_answered_in_order) {
    site_start((HttpConfig){0});
    int fd = site_connect();
    client_send(fd,
                "GET /later?1 HTTP/1.1\r\nHost: test\r\n\r\nGET /?2 HTTP/1.1\r\nHost: test\r\n\r\n"
                "PUT /later?3 HTTP/1.1\r\nHost: test\r\nContent-Length: 1\r\n\r\nx");
    expect_echo(fd, "GET|/later|1|");
    expect_echo(fd, "GET|/|2|");
    expect_echo(fd, "PUT|/later|3|x");
}

Test(request, path_and_query_stay_as_sent) {
    site_start((HttpConfig){0});
    expect_echo(site_get("/a%00b/%2F+?x=%00+y&&z=?"), "GET|/a%00b/%2F+|x=%00+y&&z=?|");
}

Test(request, a_target_may_name_its_scheme_and_host) {
    site_start((HttpConfig){0});
    expect_echo(site_get("http://test/a/b?c=/d"), "GET|/a/b|c=/d|");
    expect_echo(site_get("HTTPS://[::1]:8080?c=/d"), "GET|/|c=/d|");
    expect_echo(site_get("/http://test/a"), "GET|/http://test/a||");
}

Test(request, a_query_may_have_a_thousand_parameters) {
    site_start((HttpConfig){0});
    char target[2003] = "/?";
    for (int i = 2; i < 2002; i++)
        target[i] = i % 2 ? '&' : 'a';
    Reply reply = client_read_reply(site_get(target));
    cr_assert_eq(reply.status, 200);
    cr_assert_not_null(strstr(reply.body, target + 2));
}

static void describe(HttpExchange *exchange) {
    char text[100], peer[INET_ADDRSTRLEN];
    const struct sockaddr_in *address = (const void *)http_request(exchange)->peer;
    inet_ntop(AF_INET, &address->sin_addr, peer, sizeof peer);
    (void)snprintf(text, sizeof text, "%s %s %d", peer, http_header(exchange, "x-NAME"),
                   http_header(exchange, "X-Nam") == NULL);
    site_answer(exchange, 200, text);
}

Test(request, gives_the_peer_and_the_last_header_in_any_case) {
    site.custom = describe;
    site_start((HttpConfig){0});
    int fd = site_connect();
    client_send(fd,
                "GET /custom HTTP/1.1\r\nHost: test\r\nX-Name: first\r\nx-name:  last \t\r\n\r\n");
    expect_echo(fd, "127.0.0.1 last 1");
}

Test(request, head_gets_a_length_and_no_body) {
    site_start((HttpConfig){0});
    int fd = site_connect();
    client_send(fd, "HEAD / HTTP/1.1\r\nHost: test\r\n\r\nGET / HTTP/1.1\r\nHost: test\r\n\r\n");
    Reply reply = client_read_head(fd);
    cr_assert_not_null(strstr(reply.head, "Content-Length: 8\r\n"));
    expect_echo(fd, "GET|/||");
}

Test(request, a_body_of_exactly_the_limit_is_taken) {
    site_start((HttpConfig){0});
    int fd = site_connect();
    client_send(
        fd,
        "POST / HTTP/1.1\r\nHost: test\r\nContent-Length: 10000\r\nExpect: 100-continue\r\n\r\n");
    cr_assert_eq(client_read_head(fd).status, 100);
    client_send_filler(fd, SITE_MAX_BODY_SIZE);
    Reply reply = client_read_reply(fd);
    cr_assert_eq(strspn(reply.body + strlen("POST|/||"), "x"), SITE_MAX_BODY_SIZE);
}

Test(request, an_oversized_length_is_refused_instead_of_100_continue) {
    site_start((HttpConfig){0});
    int fd = site_connect();
    client_send(
        fd,
        "POST / HTTP/1.1\r\nHost: test\r\nContent-Length: 10001\r\nExpect: 100-continue\r\n\r\n");
    expect_refusal(fd, 413);
}

Test(request, a_client_still_sending_gets_to_read_its_refusal) {
    site_start((HttpConfig){0});
    const char *heads[] = {"POST / HTTP/1.1\r\nHost: test\r\n",
                           "POST /later HTTP/1.1\r\nHost: test\r\n"};
    for (int i = 0; i < 2; i++) {
        int fd = site_connect();
        client_send(fd, heads[i]);
        client_send(fd, "Content-Length: 16777216\r\n\r\n");
        client_send_filler(fd, 16777216);
        expect_refusal(fd, 413);
    }
}

static int send_two_chunks(const char *last_chunk) {
    int fd = site_connect();
    client_send(fd, "POST / HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n270f\r\n");
    client_send_filler(fd, SITE_MAX_BODY_SIZE - 1);
    client_send(fd, last_chunk);
    client_send(fd, "0\r\n\r\n");
    return fd;
}

Test(request, chunked_bodies_are_counted) {
    site_start((HttpConfig){0});
    Reply reply = client_read_reply(send_two_chunks("\r\n1\r\ny\r\n"));
    cr_assert_str_eq(reply.body + strlen("POST|/||") + SITE_MAX_BODY_SIZE - 2, "xy");
    expect_refusal(send_two_chunks("\r\n2\r\nyz\r\n1\r\n!\r\n"), 413);
}

static void answer_fault_only(HttpExchange *exchange) {
    const HttpRequest *request = http_request(exchange);
    bool is_flagged = request->fault == HTTP_FAULT_AMBIGUOUS_LENGTH && !request->body_size;
    site_answer(exchange, is_flagged ? 400 : 200, "");
}

/* libmicrohttpd 1.0 refuses some of these by itself, and which ones depends on its version. */
Test(request, ambiguous_lengths_are_refused_and_end_the_connection) {
    site.custom = answer_fault_only;
    site_start((HttpConfig){0});
    const char *framings[] = {
        "Content-Length: 0\r\ncontent-length: 5",
        "Content-Length: 5\r\nTransfer-Encoding: chunked",
        "Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked",
        "Transfer-Encoding: gzip",
        "Content-Length : 5",
    };
    for (int i = 0; i < 5; i++) {
        int fd = site_connect();
        site.handled_count = 0;
        client_send(fd, "POST /custom HTTP/1.1\r\nHost: test\r\n");
        client_send(fd, framings[i]);
        client_send(fd, "\r\n\r\n0\r\n\r\nGET /smuggled HTTP/1.1\r\nHost: test\r\n\r\n");
        Reply reply = client_read_reply(fd);
        bool is_unknown_coding = reply.status == 501 && strstr(framings[i], "gzip");
        cr_assert(reply.status == 400 || is_unknown_coding, "%s: %s", framings[i], reply.head);
        cr_assert_not_null(strstr(reply.head, "Connection: close"));
        client_expect_end(fd);
        cr_assert_leq(site.handled_count, 1);
    }
}

Test(request, a_repeated_equal_length_is_no_fault) {
    site_start((HttpConfig){0});
    int fd = site_connect();
    client_send(fd,
                "POST / HTTP/1.1\r\nHost: test\r\nContent-Length: 1\r\nContent-Length: 1\r\n\r\nx");
    expect_echo(fd, "POST|/||x");
}

Test(request, malformed_requests_never_reach_the_handler) {
    site_start((HttpConfig){0});
    const char *requests[] = {
        "nonsense\r\n\r\n",
        "GET \r\n\r\n",
        "GET /?a HTTP/9.9\r\n\r\n",
        "GET /?a HTTP/1.1\r\nHost: test\r\nno colon\r\n\r\n",
        "POST /?a HTTP/1.1\r\nHost: test\r\nContent-Length: -1\r\n\r\n",
        "POST / HTTP/1.1\r\nHost: test\r\nContent-Length: 99999999999999999999999\r\n\r\n",
        "POST / HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nx\r\nzz\r\n",
    };
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        int fd = site_connect();
        client_send(fd, requests[i]);
        client_drain(fd);
    }
    cr_assert_eq(site.handled_count, 0);
    expect_echo(site_get("/"), "GET|/||");
}

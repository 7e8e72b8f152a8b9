/* The limits on a request's head. Within them there is room for any answer; past them the client
 * is told, and the handler never hears of it. */
#include <string.h>

#include "common/buffer.h"
#include "server/http/headers.h"
#include "tests/http/site.h"

static void answer_with_long_head(HttpExchange *exchange) {
    char policy[1000] = "";
    memset(policy, 'p', sizeof policy - 1);
    HttpHeader headers[] = {{"Policy", policy}, {"Forged", "a\r\nInjected: b"}};
    http_answer(exchange, &(HttpHead){200, headers, 2}, "ok", 2, HTTP_BODY_STATIC);
}

static void start(void) {
    site_limit_time();
    site.custom = answer_with_long_head;
    site_start((HttpConfig){0});
}

TestSuite(head, .init = start, .fini = site_stop);

typedef struct {
    int header_count;    /* three at least */
    const char *opening; /* of the last header */
    const char *piece;   /* of the rest of it */
} Shape;

#define TEN "0123456789"
static const Shape SHAPES[] = {
    {3, "Cookie: a=", "x"},
    {3, "X-Filler: ", "x"},
    {HTTP_MAX_HEADERS, "X-Filler: ", "x"},
    {HTTP_MAX_HEADERS - 1, "Cookie: a=", "x"},
    /* About as many as a browser keeps for one domain. */
    {20, "Cookie: a=1", "; b=" TEN TEN TEN TEN TEN TEN TEN TEN TEN},
};
enum { SHAPE_COUNT = sizeof SHAPES / sizeof *SHAPES, BODY_SIZE = 5000 };

static void pad(Buffer *text, const char *piece, size_t size) {
    for (size_t i = 0; text->size < size; i++)
        buffer_add(text, &piece[i % strlen(piece)], 1);
}

static void add_post(Buffer *out, Shape shape, size_t head_size) {
    size_t head_end = out->size + head_size;
    buffer_format(out, "POST /custom HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n", BODY_SIZE);
    for (int i = 3; i < shape.header_count; i++)
        buffer_format(out, "X-%d: 1\r\n", i);
    buffer_text(out, shape.opening);
    pad(out, shape.piece, head_end - 4);
    buffer_text(out, "\r\n\r\n");
    pad(out, "b", head_end + BODY_SIZE);
}

static int send_and_free(Buffer *request) {
    int fd = site_connect();
    client_send(fd, request->data);
    buffer_free(request);
    return fd;
}

static void expect_too_large(int fd, size_t size) {
    Reply reply = client_read_reply(fd);
    cr_assert_eq(reply.status, 431, "%zu bytes: %s", size, reply.head);
    client_drain(fd); /* at a few sizes, 0.9 sends its own refusal twice */
    cr_assert_eq(site.handled_count, 0);
}

Test(head, a_header_value_cannot_add_a_line) {
    Reply reply = client_read_reply(site_get("/custom"));
    cr_assert_not_null(strstr(reply.head, "Policy: ppp"));
    cr_assert_null(strstr(reply.head, "Injected"));
}

Test(head, one_within_the_limits_is_answered_even_with_more_behind_it) {
    for (int i = 0; i < SHAPE_COUNT; i++) {
        for (size_t size = HTTP_MAX_HEAD_SIZE; size > 3000; size -= 1100) {
            Buffer requests = {0};
            for (int round = 0; round < 3; round++)
                add_post(&requests, SHAPES[i], size);
            int fd = send_and_free(&requests);
            for (int round = 0; round < 3; round++)
                cr_assert_str_eq(client_read_reply(fd).body, "ok", "shape %d of %zu", i, size);
            close(fd);
        }
    }
}

/* In small steps, since the library runs out of memory in a different way every few bytes. */
Test(head, any_larger_one_gets_431) {
    for (int i = 0; i < SHAPE_COUNT; i++) {
        for (size_t size = HTTP_MAX_HEAD_SIZE + 1; size < 70000; size += size < 34000 ? 29 : 311) {
            Buffer request = {0};
            add_post(&request, SHAPES[i], size);
            expect_too_large(send_and_free(&request), size);
        }
    }
}

Test(head, crumbs_of_cookies_are_answered_or_refused_before_they_are_handled) {
    for (size_t size = 100; size <= HTTP_MAX_HEAD_SIZE; size += 31) {
        Buffer request = {0};
        add_post(&request, (Shape){3, "Cookie: a=1", "; b=2"}, size);
        int handled = site.handled_count, fd = send_and_free(&request);
        int status = client_read_reply(fd).status;
        cr_assert(status == 200 || (status == 431 && !headers_can_ignore_cookies()), "%zu", size);
        cr_assert_eq(site.handled_count, handled + (status == 200));
        close(fd);
    }
}

Test(head, an_endless_one_is_refused_readably) {
    int fd = site_connect();
    client_send(fd, "GET / HTTP/1.1\r\nHost: test\r\nX-Filler: ");
    client_send_filler(fd, 1 << 20);
    expect_too_large(fd, 1 << 20);
}

Test(head, one_header_too_many_gets_431) {
    Buffer request = {0};
    add_post(&request, (Shape){HTTP_MAX_HEADERS + 1, "X-Filler: ", "x"}, 4000);
    expect_too_large(send_and_free(&request), 4000);
}

Test(head, headers_after_a_chunked_body_count_too) {
    Buffer request = {0};
    buffer_text(&request, "POST /custom HTTP/1.1\r\nHost: test\r\n"
                          "Transfer-Encoding: chunked\r\n\r\n1\r\nb\r\n0\r\nX-Filler: ");
    pad(&request, "x", HTTP_MAX_HEAD_SIZE + 100);
    buffer_text(&request, "\r\n\r\n");
    expect_too_large(send_and_free(&request), HTTP_MAX_HEAD_SIZE);
}

Test(head, a_long_target_may_come_without_any_header) {
    for (size_t size = HTTP_MAX_HEAD_SIZE - 20; size > 14000; size -= 200) {
        Buffer request = {0};
        buffer_text(&request, "GET /custom?");
        pad(&request, "a&", size);
        buffer_text(&request, " HTTP/1.0\r\n\r\nmore");
        int fd = send_and_free(&request);
        cr_assert_str_eq(client_read_reply(fd).body, "ok");
        close(fd);
    }
}

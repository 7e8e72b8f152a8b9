#include <string.h>
#include <sys/mman.h>

#include "tests/http/site.h"

TestSuite(spare_memory, .init = site_limit_time, .fini = site_stop);

static HttpExchange *_Atomic kept;

static void keep(HttpExchange *exchange) {
    kept = exchange;
}

static void answer_kept(Task *task) {
    (void)task;
    site_answer(kept, 200, http_header(kept, "X-Last"));
}

/* A page in the middle of the connection's memory, which begins with the request. */
static bool is_resident(const HttpExchange *exchange) {
    char *page = (char *)http_request(exchange)->method + 20000;
    unsigned char state = 0;
    return mincore(page - (uintptr_t)page % (uintptr_t)getpagesize(), 1, &state) != 0 || state & 1;
}

/* The first request has the library zero all of the memory, and so make it resident. */
static int poll_on_a_used_connection(const char *behind) {
    site.custom = keep;
    site_start((HttpConfig){.request_timeout_ms = 800});
    int fd = site_get("/");
    client_read_reply(fd);
    char requests[200] = "GET /custom HTTP/1.1\r\nHost: test\r\nX-Last: kept\r\n\r\n";
    strncat(requests, behind, 100);
    client_send(fd, requests);
    EVENTUALLY(kept);
    return fd;
}

static void expect_answer(int fd) {
    static Task task = {.run = answer_kept};
    http_loop_post(http_loop_of(kept), &task);
    cr_assert_str_eq(client_read_reply(fd).body, "kept");
}

Test(spare_memory, a_long_poll_gives_it_back_and_keeps_its_request) {
    int fd = poll_on_a_used_connection("");
    EVENTUALLY(!is_resident(kept));
    expect_answer(fd);
}

Test(spare_memory, a_request_behind_a_long_poll_is_kept) {
    int fd = poll_on_a_used_connection("GET /next HTTP/1.1\r\nHost: test\r\n\r\n");
    usleep(400 * 1000); /* four sweeps */
    expect_answer(fd);
    cr_assert_str_eq(client_read_reply(fd).body, "GET|/next||");
}

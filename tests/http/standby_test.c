/* Exchanges that expect to be answered soon. */
#include <string.h>

#include "tests/http/site.h"

TestSuite(standby, .init = site_limit_time, .fini = site_stop);

static void reset(int fd) {
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1}, sizeof(struct linger));
    close(fd);
}

Test(standby, requests_that_follow_on_the_connection_keep_their_order) {
    site_start((HttpConfig){0});
    int fd = site_connect();
    for (int round = 0; round < 20; round++) {
        client_send(fd, "POST /later?soon HTTP/1.1\r\nHost: test\r\nContent-Length: 2\r\n\r\nhi");
        client_get(fd, "/later?soon");
        client_get(fd, "/now");
        cr_assert_str_eq(client_read_reply(fd).body, "POST|/later|soon|hi");
        cr_assert_str_eq(client_read_reply(fd).body, "GET|/later|soon|");
        cr_assert_str_eq(client_read_reply(fd).body, "GET|/now||");
    }
    cr_assert_eq(site.handled_count, 60);
}

Test(standby, others_are_served_meanwhile_and_a_late_answer_still_arrives) {
    site_start((HttpConfig){.loop_count = 1});
    int waiting = site_get("/park?soon");
    EVENTUALLY(site.waiting_count == 1);
    int counting = site_get("/count");
    client_read_head(counting);
    client_expect(counting, "1\r\n3\r\n1\r\n2\r\n1\r\n1\r\n0\r\n\r\n");
    cr_assert_not(client_has_input(waiting, 100));
    site_release();
    cr_assert_str_eq(client_read_reply(waiting).body, "GET|/park|soon|");
    cr_assert_eq(site.handled_count, 2);
}

static struct {
    HttpExchange *exchange;
    HttpTimer timer;
    atomic_int client, answered_count, orphan_count, closed_count;
} late;

static ssize_t pull_nothing(void *context, char *into, size_t room) {
    (void)context, (void)into, (void)room;
    return HTTP_STREAM_END;
}

static void count_closed(void *context) {
    (void)context;
    late.closed_count++;
}

static void answer_late(HttpTimer *timer) {
    (void)timer;
    const HttpRequest *request = http_request(late.exchange);
    bool is_whole = !strcmp(request->method, "GET") && !strcmp(request->path, "/custom");
    late.orphan_count += is_whole && !http_header(late.exchange, "Host");
    if (late.answered_count % 2)
        http_answer_stream(late.exchange, &(HttpHead){200},
                           &(HttpStream){pull_nothing, count_closed});
    else
        site_answer(late.exchange, 200, "late");
    late.answered_count++;
}

/* On the loop's own thread, so that the reset comes while the exchange stands by. */
static void lose_client(HttpExchange *exchange) {
    reset(late.client);
    late.exchange = exchange;
    late.timer.fire = answer_late;
    http_timer_start(http_loop_of(exchange), &late.timer, 30);
}

Test(standby, an_exchange_outlives_its_client_and_even_a_stop_waits_for_it) {
    enum { ROUNDS = 6 };
    site.custom = lose_client;
    site_start((HttpConfig){.loop_count = 1});
    for (int round = 0; round < ROUNDS; round++) {
        EVENTUALLY(late.answered_count == round && http_server_connection_count(site.server) == 0);
        late.client = site_get("/"); /* the library watches a socket only from its first wait on */
        client_read_reply(late.client);
        client_get(late.client, "/custom?soon");
        EVENTUALLY(site.handled_count == 2 * (round + 1));
    }
    site_stop();
    cr_assert_eq(late.answered_count, ROUNDS);
    cr_assert_gt(late.orphan_count, 0);
    cr_assert_eq(late.closed_count, ROUNDS / 2);
}

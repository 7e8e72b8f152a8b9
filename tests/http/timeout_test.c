#include <string.h>

#include "common/now.h"
#include "tests/http/site.h"

TestSuite(timeout, .init = site_limit_time, .fini = site_stop);

enum { SHORT_MS = 100 };

Test(timeout, idle_connections_are_closed_but_not_early) {
    site_start((HttpConfig){.idle_timeout_ms = SHORT_MS});
    int64_t start_ms = now_steady_ms();
    int silent = site_connect(), served = site_get("/");
    client_read_reply(served);
    client_expect_end(served);
    cr_assert_geq(now_steady_ms() - start_ms, SHORT_MS);
    client_expect_end(silent);
}

Test(timeout, the_request_timeout_spares_an_idle_connection) {
    site_start((HttpConfig){.request_timeout_ms = SHORT_MS});
    int fd = site_get("/");
    client_read_reply(fd);
    cr_assert_not(client_has_input(fd, 3 * SHORT_MS));
}

Test(timeout, a_trickle_is_cut_off_in_any_part_of_the_request) {
    site_start((HttpConfig){.request_timeout_ms = SHORT_MS});
    const char *beginnings[] = {
        "GET /",
        "GET / HTTP/1.1\r\nHost: test\r\nX-Slow: ",
        "POST / HTTP/1.1\r\nHost: test\r\nContent-Length: 10000\r\n\r\n",
        "POST / HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\nffffff\r\n",
    };
    for (int i = 0; i < 4; i++) {
        int fd = site_connect();
        client_send(fd, beginnings[i]);
        for (int sent = 0; !client_has_input(fd, 10); sent++) {
            cr_assert_lt(sent, PATIENCE_MS / 20, "still open: %s", beginnings[i]);
            send(fd, "x", 1, MSG_NOSIGNAL);
        }
        client_drain(fd);
    }
    cr_assert_eq(site.handled_count, 0);
}

Test(timeout, a_chunk_size_line_too_long_to_hold_is_cut_off) {
    site_start((HttpConfig){.request_timeout_ms = SHORT_MS});
    int fd = site_connect();
    client_send(fd, "POST / HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n1;");
    client_send_filler(fd, 80000);
    client_drain(fd);
    EVENTUALLY(http_server_connection_count(site.server) == 0);
}

Test(timeout, a_client_that_waits_for_us_is_never_timed_out) {
    site_start((HttpConfig){.idle_timeout_ms = 3 * SHORT_MS, .request_timeout_ms = 3 * SHORT_MS});
    int polling = site_get("/poll"), stream = site_get("/events");
    client_read_head(stream);
    EVENTUALLY(site.waiting_count == 2);
    cr_assert_not(client_has_input(polling, 8 * SHORT_MS));
    site_release();
    cr_assert_eq(client_read_reply(polling).status, 200);
    client_expect(stream, "4\r\ntick\r\n");
}

Test(timeout, a_client_that_stops_reading_is_dropped) {
    site_start((HttpConfig){.idle_timeout_ms = 3 * SHORT_MS});
    site_get("/big");
    site_get("/flood");
    EVENTUALLY(site.handled_count == 2);
    EVENTUALLY(http_server_connection_count(site.server) == 0);
    cr_assert_eq(site.closed_count, 1);
}

Test(timeout, a_slow_reader_may_take_longer_than_the_timeout) {
    site_start((HttpConfig){.idle_timeout_ms = 5 * SHORT_MS});
    static char block[SITE_BIG_SIZE / 64];
    int fd = site_get("/big");
    client_read_head(fd);
    for (int i = 0; i < 64; i++) {
        cr_assert_eq(recv(fd, block, sizeof block, MSG_WAITALL), sizeof block);
        usleep(20 * 1000);
    }
}

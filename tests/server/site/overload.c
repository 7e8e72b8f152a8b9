/* More connections, slower requests and more work than the server takes. */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/waiting.h"

#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#define GET_GAMES "GET /v1/games HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n"
#define POST_PLAYER "POST /v1/players HTTP/1.1\r\nHost: test\r\n"

static void expect_overloaded(Reply *reply) {
    expect_header(expect_problem(reply, 503, "overloaded"), "Retry-After", "1");
}

static Server *start_after(const char *shell_command) {
    const char *db = scratch_path("morpion.db");
    const char *script =
        text("%s && exec \"$0\" serve --listen 127.0.0.1:0 --threads 1 --db %s", shell_command, db);
    return server_adopt(process_start(WORDS("bash", "-c", script, morpion_binary), NULL), db);
}

static bool has_news(int connection, int wait_ms) {
    return poll(&(struct pollfd){connection, POLLIN}, 1, wait_ms) > 0;
}

PROCESS_TEST(overload, past_the_connection_limit_a_client_is_refused_instead_of_queued) {
    Server *server = server_start((ServerOptions){.flags = {"--max-connections", "3"}});
    int held[] = {raw_connect(server), raw_connect(server), raw_connect(server)};
    Reply *refusal = raw_request(server, GET_GAMES);
    expect_overloaded(expect_header(refusal, "Access-Control-Allow-Origin", "*"));
    expect_overloaded(post(anonymous(server), "/v1/players", "name=ada"));

    raw_send(held[0], GET_GAMES);
    expect_status(raw_read_reply(held[0]), 200);
    while (get(anonymous(server), "/v1/games")->status != 200)
        sleep_ms(10);
    sign_up(server, "ada");
}

PROCESS_TEST(overload, the_descriptor_limit_is_raised) {
    Server *server = start_after("ulimit -Sn 64");
    struct rlimit limit;
    require(prlimit(server->process->pid, RLIMIT_NOFILE, NULL, &limit) == 0, "cannot read a limit");
    require(limit.rlim_cur == limit.rlim_max, "the limit is still %ld", (long)limit.rlim_cur);
    for (int i = 0; i < 100; i++)
        raw_connect(server);
    expect_status(raw_request(server, GET_GAMES), 200);
}

PROCESS_TEST(overload, connections_leave_descriptors_for_the_database) {
    Server *server = start_after("ulimit -n 300");
    Match match = match_of_ada_and_bob(server);
    for (int i = 0; i < 300; i++)
        raw_connect(server);
    expect_overloaded(raw_request(server, GET_GAMES));
    match_play(match, "e5 d4");
    expect_json(get(match.x, "/v1/matches"), 200, "{'items.0.ply': 2}");
}

PROCESS_TEST(overload, a_request_that_trickles_is_cut_off) {
    static const char *const STARTS[] = {
        "GET /v1/games?", POST_PLAYER "X-Slow: ", POST_PLAYER "Content-Length: 9000\r\n\r\nname="};
    Server *server = server_start_in_shifted_time();
    for (int i = 0; i < COUNT_OF(STARTS); i++) {
        int connection = raw_connect(server), waited_s = 0;
        raw_send(connection, STARTS[i]);
        long start_ms = now_ms();
        for (; !has_news(connection, 10); waited_s++) {
            require(waited_s < 30, "still open after %d s: %s", waited_s, STARTS[i]);
            send(connection, "a", 1, MSG_NOSIGNAL);
            time_pass(server, 1);
        }
        require(waited_s * 1000L + now_ms() - start_ms >= 10000, "cut off after %d s", waited_s);
        Reply *end = raw_read_reply(connection);
        require(!end->error && end->status == 0, "%s", reply_describe(end));
    }
}

SERVER_TEST(overload, conflicting_lengths_are_refused_with_whatever_follows) {
    static const char *const CONFLICTS[] = {
        "Content-Length: 8\r\nContent-Length: 0\r\n\r\nname=ada",
        "Content-Length: 0\r\nContent-Length: 8\r\n\r\n",
        "Content-Length: 3\r\nTransfer-Encoding: chunked\r\n\r\n8\r\nname=ada\r\n0\r\n\r\n",
    };
    for (int i = 0; i < COUNT_OF(CONFLICTS); i++) {
        const char *bytes =
            text(POST_PLAYER "%s" POST_PLAYER "Content-Length: 8\r\n\r\nname=ada", CONFLICTS[i]);
        expect_problem(raw_request(server, bytes), 400, "malformed_body");
    }
    expect_status(get(anonymous(server), "/v1/players/ada"), 404);
}

SERVER_TEST(overload, a_match_goes_on_while_sign_ins_fill_their_queue) {
    Match match = match_of_ada_and_bob(server);
    expect_status(post(anonymous(server), "/v1/players", "name=eve&password=right"), 201);
    Reply *flood[400], *refused = NULL;
    for (int i = 0; i < COUNT_OF(flood); i++)
        flood[i] = request_begin(anonymous(server), "POST", "/v1/tokens", "name=eve&password=no");
    for (int done = 0; !refused; done = 0) {
        requests_advance(50);
        for (int i = 0; i < COUNT_OF(flood); i++) {
            done += flood[i]->done;
            refused = flood[i]->done && flood[i]->status != 401 ? flood[i] : refused;
        }
        require(refused || done < COUNT_OF(flood), "no sign-in was refused");
    }
    expect_overloaded(refused);

    Reply *poll = poll_begin(match.o, match.id, 2);
    match_play(match, "e5 d4");
    expect_status(request_await(poll), 200);
    sign_up(server, "newcomer");
    int overtaken = 0;
    for (int i = 0; i < COUNT_OF(flood); i++)
        overtaken += !flood[i]->done;
    require(overtaken > 0, "the match waited for every sign-in");
    server_kill(server); /* a clean stop would hash the rest */
}

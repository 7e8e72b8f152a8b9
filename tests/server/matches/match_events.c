/* GET /v1/matches/{id}/events */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/waiting.h"

static Reply *expect_version(Events *events, int version) {
    Reply *event = expect_json(events_next_match(events), 200, "{'version': %d}", version);
    const char *id = reply_header(event, "id");
    require(id && strcmp(id, text("%d", version)) == 0, "%s", reply_describe(event));
    return event;
}

static Client having_seen(Client client, int version) {
    return with_header(client, text("Last-Event-ID: %d", version));
}

SERVER_TEST(match_events, the_present_comes_first_then_each_change_and_then_the_end) {
    Match match = match_of_ada_and_bob(server);
    Events events = events_open(anonymous(server), match_path(match.id, "events"));
    expect_header(events.reply, "Content-Type", "text/event-stream");
    expect_header(events.reply, "X-Accel-Buffering", "no");
    expect_header(events.reply, "Access-Control-Allow-Origin", "*");
    expect_same(expect_version(&events, 2), match_show(match), "");

    int last = reply_number(match_play(match, ultimate_won_by_x.moves), "version");
    for (int version = 3; version < last; version++)
        expect_version(&events, version);
    expect_same(expect_version(&events, last), match_show(match), "");
    events_expect_end(&events);
}

/* A connection that was kept would hold four times the memory of its stream. */
SERVER_TEST(match_events, the_connection_ends_with_the_stream) {
    Match match = match_of_ada_and_bob(server);
    expect_status(match_act(match.x, match.id, "resign"), 200);
    const char *watch =
        text("GET %s HTTP/1.1\r\nHost: test\r\n\r\n", match_path(match.id, "events"));
    Reply *reply = raw_request(
        server, text("%sGET /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n", watch));
    expect_header(expect_status(reply, 200), "Connection", "close");
    const char *last_chunk = strstr(reply->body.data, "\r\n0\r\n");
    require(last_chunk && !strcmp(last_chunk, "\r\n0\r\n\r\n"), "%s", reply_describe(reply));
}

SERVER_TEST(match_events, an_abort_ends_the_stream_of_a_waiting_match) {
    Client ada = sign_up(server, "ada");
    const char *id = reply_text(match_create(ada, "'game': 'tempest', 'side': 'o'"), "id");
    Events events = events_open(ada, match_path(id, "events"));
    expect_json(expect_version(&events, 1), 200, "{'status': 'waiting', 'you': 'o'}");
    expect_status(match_act(ada, id, "abort"), 200);
    expect_json(expect_version(&events, 2), 200, "{'status': 'aborted'}");
    events_expect_end(&events);
}

SERVER_TEST(match_events, a_reconnect_skips_only_the_version_that_it_names) {
    Match match = match_of_ada_and_bob(server);
    const char *path = match_path(match.id, "events");
    Events current = events_open(having_seen(match.x, 2), path);
    Events others[] = {events_open(having_seen(match.x, 1), path),
                       events_open(having_seen(match.x, 99), path),
                       events_open(with_header(match.x, "Last-Event-ID: what"), path)};
    match_play(match, "e5");
    expect_version(&current, 3);
    for (int i = 0; i < COUNT_OF(others); i++) {
        expect_version(&others[i], 2);
        expect_version(&others[i], 3);
    }
}

SERVER_TEST(match_events, a_reconnect_that_has_the_end_gets_no_content) {
    Match match = match_of_ada_and_bob(server);
    const char *path = match_path(match.id, "events");
    expect_status(match_act(match.x, match.id, "resign"), 200);
    Events behind = events_open(having_seen(match.o, 2), path);
    expect_json(expect_version(&behind, 3), 200, "{'status': 'finished'}");
    events_expect_end(&behind);
    expect_status(get(having_seen(match.o, 3), "%s", path), 204);
}

PROCESS_TEST(match_events, a_quiet_stream_is_pinged_every_15_seconds_and_stays_open) {
    Server *server = server_start_in_shifted_time();
    Match match = match_of_ada_and_bob(server);
    Events streams[] = {events_open(match.x, match_path(match.id, "events")),
                        events_open(match.x, "/v1/me/events")};
    enum { QUARTER_MINUTES = 8 };
    for (int i = 0; i < QUARTER_MINUTES; i++)
        time_pass(server, 15);
    match_play(match, "e5");
    for (int i = 0; i < COUNT_OF(streams); i++) {
        expect_json(events_next(&streams[i]), 200, "{'version': 2}");
        for (int pings = 0; pings < QUARTER_MINUTES; pings++) {
            Reply *ping = expect_header(events_next(&streams[i]), "event", "ping");
            require(!reply_header(ping, "id"), "a ping must not move Last-Event-ID");
        }
        expect_json(events_next_match(&streams[i]), 200, "{'version': 3}");
    }
}

SERVER_TEST(match_events, an_unknown_match_or_token_is_a_problem_and_not_a_stream) {
    Match match = match_of_ada_and_bob(server);
    expect_problem(get(match.x, "/v1/matches/nowhere/events"), 404, "not_found");
    expect_problem(get(with_token(match.x, "wrong"), "/v1/matches/%s/events", match.id), 401,
                   "unauthorized");
}

/* Waiters that hang up, stop reading, or are still there when the server stops. */
#include "tests/support/harness.h"
#include "tests/support/waiting.h"

#include <dirent.h>
#include <sys/socket.h>
#include <unistd.h>

enum { KINDS = 4, OF_EACH_KIND = 25 };

/* Two polls and then two streams, on which o has nothing to hear yet. */
static const char *waiting_path(Match match, int kind) {
    const char *paths[KINDS] = {text("/v1/matches/%s?after=2&timeout_s=60", match.id),
                                "/v1/me/turn?timeout_s=60", match_path(match.id, "events"),
                                "/v1/me/events"};
    return paths[kind];
}

static int ask(int connection, Client client, const char *path) {
    raw_send(connection, text("GET %s HTTP/1.1\r\nHost: test\r\nConnection: close\r\n"
                              "Authorization: Bearer %s\r\n\r\n",
                              path, client.token));
    return connection;
}

static int count_sockets(const Server *server) {
    DIR *folder = opendir(text("/proc/%d/fd", (int)server->process->pid));
    require(folder, "cannot list the server's descriptors");
    int count = 0;
    for (struct dirent *entry; (entry = readdir(folder));) {
        char target[16] = "";
        count += readlinkat(dirfd(folder), entry->d_name, target, sizeof target - 1) > 0 &&
                 strstr(target, "socket:");
    }
    closedir(folder);
    return count;
}

static void await_sockets(const Server *server, int count) {
    /* Less than the polls' own timeout, which would free them anyway. */
    for (long start_ms = now_ms(); count_sockets(server) != count; sleep_ms(5))
        require(now_ms() - start_ms < 30000, "the server has %d sockets, not %d",
                count_sockets(server), count);
}

/* Returns once the first event has come, and leaves it unread. */
static int open_unread_stream(Client client, const char *path) {
    int connection = ask(raw_connect_narrow(client.server), client, path);
    char first;
    require(recv(connection, &first, 1, MSG_PEEK) == 1, "%s does not begin", path);
    return connection;
}

/* Each of these changes is one version. */
static void offer_and_decline(Match match, int changes) {
    for (int i = 0; i < changes; i += 2) {
        expect_status(post(match.x, match_path(match.id, "draw"), "action=offer"), 200);
        expect_status(post(match.o, match_path(match.id, "draw"), "action=decline"), 200);
    }
}

static int count_in(const Reply *reply, const char *part) {
    int count = 0;
    for (const char *rest = reply->body.data; (rest = strstr(rest, part)); rest++)
        count++;
    return count;
}

SERVER_TEST(waiter_lifetimes, hanging_up_frees_the_descriptor) {
    Match match = match_of_ada_and_bob(server);
    int before = count_sockets(server), connections[KINDS * OF_EACH_KIND];
    for (int i = 0; i < COUNT_OF(connections); i++)
        connections[i] = ask(raw_connect(server), match.o, waiting_path(match, i % KINDS));
    await_sockets(server, before + COUNT_OF(connections));
    for (int i = 0; i < COUNT_OF(connections); i++)
        close(connections[i]);
    /* These are gone before they are suspended. */
    for (int i = 0; i < COUNT_OF(connections); i++)
        close(ask(raw_connect(server), match.o, waiting_path(match, i % KINDS)));
    await_sockets(server, before);
    match_play(match, "e5");
}

SERVER_TEST(waiter_lifetimes, a_reader_that_stops_skips_to_the_newest_version) {
    enum { CHANGES = 600 };
    Match match = match_of_ada_and_bob(server);
    int connection = open_unread_stream(match.o, match_path(match.id, "events"));
    offer_and_decline(match, CHANGES);
    int last = reply_number(match_act(match.x, match.id, "resign"), "version");

    /* Whatever was kept for it comes now, so few events mean that little was kept. */
    Reply *stream = raw_read_reply(connection);
    int events = count_in(stream, "event: match\n");
    require(events < CHANGES / 3, "%d of %d changes were kept", events, CHANGES);
    require(!stream->error && count_in(stream, text("\nid: %d\n", last)) == 1 &&
                count_in(stream, "\r\n0\r\n\r\n") == 1,
            "the stream did not end with version %d", last);
}

SERVER_TEST(waiter_lifetimes, a_reader_thousands_of_matches_behind_is_told_by_an_end) {
    enum { MATCHES = 2400, AT_ONCE = 50 };
    Client ada = sign_up(server, "ada");
    int connection = open_unread_stream(ada, "/v1/me/events");
    for (int made = 0; made < MATCHES; made += AT_ONCE) {
        Reply *replies[AT_ONCE];
        for (int i = 0; i < AT_ONCE; i++)
            replies[i] = request_begin(ada, "POST", "/v1/matches", "game=ultimate");
        require(requests_count_status(replies, AT_ONCE, 201) == AT_ONCE, "a match was refused");
    }
    Reply *stream = raw_read_reply(connection);
    require(!stream->error && count_in(stream, "event: match\n") < MATCHES,
            "the stream kept everything, or did not end");
}

SERVER_TEST(waiter_lifetimes, sigterm_answers_every_kind_of_waiter_and_exits_cleanly) {
    Match match = match_of_ada_and_bob(server);
    Match busy = match_start(sign_up(server, "eve"), sign_up(server, "max"), "'game': 'ultimate'");
    int stalled = open_unread_stream(busy.x, "/v1/me/events");
    offer_and_decline(busy, 200);
    Reply *replies[KINDS * OF_EACH_KIND];
    for (int i = 0; i < COUNT_OF(replies); i++) {
        replies[i] = request_begin(match.o, "GET", waiting_path(match, i % KINDS), NULL);
        if (i % KINDS >= 2)
            request_await_text(replies[i], "\n\n");
    }
    still_waiting(server, replies[0]);

    server_stop(server);
    close(stalled);
    for (int i = 0; i < COUNT_OF(replies); i += KINDS) {
        expect_json(request_await(replies[i]), 200, "{'version': 2}");
        expect_status(request_await(replies[i + 1]), 204);
        for (int kind = 2; kind < KINDS; kind++) {
            Events events = {replies[i + kind]};
            events_next_match(&events);
            events_expect_end(&events);
        }
    }
}

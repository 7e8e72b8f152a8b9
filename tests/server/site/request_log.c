/* --log-requests, and the address that it shows behind proxies. */
#include "tests/support/harness.h"
#include "tests/support/waiting.h"

#include <regex.h>

#define ADMIN_TOKEN "the-admins-secret"
#define PASSWORD "correct-horse"

#define LOGGING_TEST(name, ...)                                                                    \
    SCOPED_TEST(request_log, name, Server *server,                                                 \
                server_start((ServerOptions){.flags = {"--log-requests", __VA_ARGS__}}))

/* A line is written before its answer is sent. */
static const char *log_of(const Server *server) {
    return file_read(server->process->err_path).data;
}

/* Requires that exactly one line has come since `seen` bytes, and that it matches after its time.
 */
static void expect_line(const Server *server, size_t *seen, const char *pattern) {
    const char *news = log_of(server) + *seen;
    regex_t line;
    require(regcomp(&line, text("^[-0-9]+T[0-9:.]+Z %s [0-9]+\\.[0-9] ms\n$", pattern),
                    REG_EXTENDED | REG_NOSUB) == 0,
            "a bad pattern: %s", pattern);
    bool matches = regexec(&line, news, 0, NULL, 0) == 0;
    regfree(&line);
    require(matches, "the log has no single line \"%s\", but:\n%s", pattern, news);
    *seen += strlen(news);
}

static void expect_client(const Server *server, const char *forwarded_for, const char *address) {
    size_t seen = strlen(log_of(server));
    get(with_header(anonymous(server), text("X-Forwarded-For: %s", forwarded_for)), "/v1/games");
    expect_line(server, &seen, text("%s - GET /v1/games 200 -", address));
}

SERVER_TEST(request_log, is_off_unless_asked_for) {
    match_of_ada_and_bob(server);
    require(!strstr(log_of(server), "POST"), "%s", log_of(server));
}

LOGGING_TEST(has_one_line_for_each_kind_of_answer, NULL) {
    Match match = match_of_ada_and_bob(server);
    const char *ada = text("127.0.0.1 %s", reply_text(get(match.x, "/v1/me"), "id"));
    const char *path = text("/v1/matches/%s", match.id);
    size_t seen = strlen(log_of(server));
    match_move(match.x, match.id, "e5", 0);
    expect_line(server, &seen, text("%s POST %s/moves 200 -", ada, path));
    match_move(match.x, match.id, "d4", 1);
    expect_line(server, &seen, text("%s POST %s/moves 409 not_your_turn", ada, path));
    get(match.x, "%s?after=3&timeout_s=0", path);
    expect_line(server, &seen, text("%s GET %s 200 -", ada, path));
    get(match.x, "/v1/export");
    expect_line(server, &seen, text("%s GET /v1/export 200 -", ada));
    get(anonymous(server), "/v1/players/a%%0Ab");
    expect_line(server, &seen, "127.0.0.1 - GET /v1/players/[{]name[}] 404 not_found");
    get(anonymous(server), "/v1/no/such/thing");
    expect_line(server, &seen, "127.0.0.1 - GET - 404 not_found");

    Events events = events_open(match.x, match_path(match.id, "events"));
    expect_line(server, &seen, text("%s GET %s/events 200 -", ada, path));
    match_act(match.x, match.id, "resign");
    request_await(events.reply);
    expect_line(server, &seen, text("%s POST %s/resign 200 -", ada, path));
}

LOGGING_TEST(never_holds_a_secret_wherever_a_client_puts_it, "--admin-token", ADMIN_TOKEN) {
    Client nobody = anonymous(server);
    Match match = match_of_ada_and_bob(server);
    expect_status(post(nobody, "/v1/players", "name=eve&password=" PASSWORD), 201);
    const char *events = reply_text(post(match.x, "/v1/tokens", "scope=events"), "token");
    events_open(nobody, text("/v1/me/events?access_token=%s", events));
    const char *secrets[] = {match.x.token, events, ADMIN_TOKEN, PASSWORD};
    for (int i = 0; i < COUNT_OF(secrets); i++) {
        const char *secret = secrets[i];
        get(with_token(nobody, secret), "/metrics");
        get(nobody, "/v1/me?access_token=%s", secret);
        get(nobody, "/v1/me/events&access_token=%s", secret);
        get(nobody, "/v1/matches/%s%%3Faccess_token%%3D%s", match.id, secret);
        get(nobody, "/v1/players/%s", secret);
        get(nobody, "/%s", secret);
        request(match.x, "DELETE", text("/v1/tokens/%s", secret), NULL);
        post(nobody, text("/v1/players/%s/tokens", secret), "{}");
        post(nobody, "/v1/tokens", "{'name': 'eve', 'password': %s}", secret);
        require(!strstr(log_of(server), secret), "%s is in\n%s", secret, log_of(server));
    }
}

LOGGING_TEST(forwarded_addresses_are_ignored_by_default, NULL) {
    expect_client(server, "192.0.2.1", "127.0.0.1");
}

LOGGING_TEST(the_client_is_the_last_hop_that_is_no_trusted_proxy, "--trusted-proxy",
             "127.0.0.0/8, 10.1.0.0/17,2001:db8::1") {
    expect_client(server, "192.0.2.1", "192.0.2.1");
    expect_client(server, "198.51.100.1, 192.0.2.1", "192.0.2.1");
    expect_client(server, "198.51.100.1,192.0.2.1, 10.1.127.255, 2001:db8::1", "192.0.2.1");
    expect_client(server, "192.0.2.1, 10.1.128.0", "10.1.128.0");
    expect_client(server, "192.0.2.1:4711", "192.0.2.1");
    expect_client(server, "[2001:db8::2]:4711", "2001:db8::2");
    expect_client(server, "192.0.2.1, unknown", "127.0.0.1");
}

PROCESS_TEST(request_log, a_proxy_that_is_no_address_is_refused) {
    const char *mistakes[] = {"nginx", "10.0.0.0/33", "10.0.0.0/", "::1/129", "10.0.0.1,"};
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        Process *serve =
            morpion("serve", "--listen", "127.0.0.1:0", "--trusted-proxy", mistakes[i]);
        require(strstr(expect_exit(serve, 2)->err, mistakes[i]), "%s", serve->err);
    }
}

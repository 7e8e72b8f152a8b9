/* Push messages with several servers. Each goes to one of those, which refuses it, so a
 * subscription without failures has been sent nothing. */
#include "tests/cluster/cluster.h"

static Server *start_with_push(const char *url) {
    return server_start(
        (ServerOptions){url, .environment = {"MORPION_PUBLIC_URL=https://games.example",
                                             "MORPION_PUSH_ALLOW=127.0.0.1"}});
}

static Client subscribe(const Server *server, const char *name, const char *key) {
    Client player = sign_up(server, name);
    const char *form = text("endpoint=http://%s/%s&keys.p256dh=%s&keys.auth=%s", server->address,
                            name, key, "AAAAAAAAAAAAAAAAAAAAAA");
    expect_status(request(player, "PUT", "/v1/me/push", form), 204);
    return player;
}

PROCESS_TEST(push, a_player_who_looks_at_any_server_is_told_only_after_leaving) {
    const char *url = postgres_new_site();
    Server *a = start_with_push(url), *b = start_with_push(url);
    Reply *key = expect_status(get(anonymous(a), "/v1/push"), 200);
    expect_same(get(anonymous(b), "/v1/push"), key, "public_key");
    Client ada = subscribe(a, "ada", reply_text(key, "public_key"));
    Client bob = subscribe(a, "bob", reply_text(key, "public_key")), cy = sign_up(a, "cy");
    Events looking = events_open(via(b, ada), "/v1/me/events");
    events_open(via(b, bob), "/v1/me/events?hidden=true");
    await_value(a, "/v1/players?online=true", "items.#", "2");

    expect_status(match_create(cy, ULTIMATE ", 'opponent': 'ada'"), 201);
    expect_status(match_create(cy, ULTIMATE ", 'opponent': 'bob'"), 201);
    postgres_await(
        url, "SELECT name FROM subscriptions JOIN players p ON p.pk = player WHERE failures = 0",
        "ada");
    request_cancel(looking.reply);
    postgres_await(url, "SELECT count(*) FROM subscriptions WHERE failures > 0", "2");
}

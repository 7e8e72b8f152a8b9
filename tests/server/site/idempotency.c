#include "tests/support/harness.h"

static Reply *create_with_key(Client client, const char *key, const char *game) {
    return match_create(with_header(client, text("Idempotency-Key: %s", key)),
                        text("'game': '%s'", game));
}

static void expect_match_count(const Server *server, int count) {
    expect_json(get(anonymous(server), "/v1/matches"), 200, "{'items.#': %d}", count);
}

SERVER_TEST(idempotency, a_repeat_gives_the_first_answer_and_creates_nothing) {
    Client ada = sign_up(server, "ada");
    Reply *first = expect_status(create_with_key(ada, "k1", "tempest"), 201);
    Reply *repeat = expect_status(create_with_key(ada, "k1", "tempest"), 201);
    expect_same(repeat, first, "");
    expect_header(repeat, "Location", reply_text(first, "id"));
    expect_match_count(server, 1);
}

SERVER_TEST(idempotency, another_body_is_a_mismatch) {
    Client ada = sign_up(server, "ada");
    expect_status(create_with_key(ada, "k1", "ultimate"), 201);
    expect_problem(create_with_key(ada, "k1", "tempest"), 422, "idempotency_mismatch");
    expect_match_count(server, 1);
}

SERVER_TEST(idempotency, another_key_or_player_creates_another_match) {
    Client ada = sign_up(server, "ada");
    expect_status(create_with_key(ada, "k1", "ultimate"), 201);
    expect_status(create_with_key(ada, "k2", "ultimate"), 201);
    expect_json(create_with_key(sign_up(server, "bob"), "k1", "ultimate"), 201,
                "{'creator': 'bob'}");
    expect_match_count(server, 3);
}

SERVER_TEST(idempotency, a_refused_request_does_not_use_up_its_key) {
    Client ada = sign_up(server, "ada");
    expect_invalid(create_with_key(ada, "k1", "chess"), "game");
    expect_status(create_with_key(ada, "k1", "ultimate"), 201);
}

SERVER_TEST(idempotency, a_key_survives_a_crash) {
    Client ada = sign_up(server, "ada");
    Reply *first = expect_status(create_with_key(ada, "k1", "ultimate"), 201);
    server_kill(server);
    server_restart(server);
    expect_same(expect_status(create_with_key(ada, "k1", "ultimate"), 201), first, "id");
    expect_match_count(server, 1);
}

SERVER_TEST(idempotency, simultaneous_repeats_create_one_match) {
    Client ada = with_header(sign_up(server, "ada"), "Idempotency-Key: k1");
    Reply *replies[8];
    for (int i = 0; i < COUNT_OF(replies); i++)
        replies[i] = request_begin(ada, "POST", "/v1/matches", "game=ultimate");
    for (int i = 0; i < COUNT_OF(replies); i++)
        expect_same(expect_status(request_await(replies[i]), 201), replies[0], "id");
    expect_match_count(server, 1);
}

/* Routing, methods and CORS. */
#include "tests/support/harness.h"

static Client from_another_origin(const Server *server) {
    return with_header(anonymous(server), "Origin: https://elsewhere.example");
}

SERVER_TEST(protocol, healthz_is_200_while_storage_works) {
    expect_status(get(anonymous(server), "/healthz"), 200);
}

SERVER_TEST(protocol, answers_are_typed_as_json) {
    expect_header(get(anonymous(server), "/v1/games"), "Content-Type", "application/json");
}

SERVER_TEST(protocol, an_unknown_path_gets_a_problem_document) {
    const char *paths[] = {"/nothing", "/v1/nothing", "/v2/games", "/v1/gamesx", "/v1/matches/a/b"};
    for (int i = 0; i < COUNT_OF(paths); i++)
        expect_problem(get(anonymous(server), "%s", paths[i]), 404, "not_found");
}

SERVER_TEST(protocol, a_wrong_method_gets_405_with_the_right_ones) {
    Reply *reply = request(anonymous(server), "DELETE", "/v1/matches", NULL);
    expect_problem(reply, 405, "method_not_allowed");
    expect_header(expect_header(reply, "Allow", "GET"), "Allow", "POST");

    reply = get(anonymous(server), "/v1/games/ultimate/replay");
    expect_header(expect_problem(reply, 405, "method_not_allowed"), "Allow", "POST");
    require(!strstr(reply_header(reply, "Allow"), "GET"), "%s", reply_describe(reply));
}

SERVER_TEST(protocol, a_trailing_slash_is_forgiven) {
    Client client = anonymous(server);
    expect_status(post(client, "/v1/players/", "{'name': 'ada'}"), 201);
    expect_json(get(client, "/v1/players/ada/"), 200, "{'name': 'ada'}");
    expect_json(get(client, "/v1/matches/?limit=1"), 200, "{'items': []}");
}

SERVER_TEST(protocol, a_target_may_be_a_whole_url) {
    Reply *reply = raw_request(server, "GET http://test/v1/games?limit=1 HTTP/1.1\r\nHost: test\r\n"
                                       "Connection: close\r\n\r\n");
    expect_json(reply, 200, "{'items.#': 1}");
}

SERVER_TEST(protocol, an_encoded_nul_does_not_cut_a_path_or_a_query_short) {
    Client ada = sign_up(server, "ada");
    const char *paths[] = {"/v1/games%00x", "/v1/players/ada%00x", "/v1/matches?game=ultimate%00x",
                           "/v1/matches?game%00x=ultimate"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Reply *reply = get(ada, "%s", paths[i]);
        require(reply->status >= 400 && reply->status < 500, "%s", reply_describe(reply));
        expect_header(reply, "Content-Type", "application/problem+json");
    }
}

SERVER_TEST(protocol, head_gives_the_headers_of_get_and_no_body) {
    Reply *whole = get(anonymous(server), "/v1/games");
    Reply *head =
        raw_request(server, "HEAD /v1/games HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n");
    expect_header(expect_status(head, 200), "Content-Length", text("%zu", whole->body.size));
    require(head->body.size == 0, "%s", reply_describe(head));
    expect_status(request(anonymous(server), "HEAD", "/v1/players/nobody", NULL), 404);
}

SERVER_TEST(protocol, a_connection_serves_several_requests) {
    Reply *reply = raw_request(server, "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n"
                                       "GET /v1/games HTTP/1.1\r\nHost: test\r\n"
                                       "Connection: close\r\n\r\n");
    require(strstr(expect_status(reply, 200)->body.data, "tempest"), "%s", reply_describe(reply));
}

SERVER_TEST(protocol, a_preflight_allows_what_a_page_needs) {
    Client page = with_header(from_another_origin(server), "Access-Control-Request-Method: DELETE");
    page = with_header(page, "Access-Control-Request-Headers: authorization,idempotency-key");
    Reply *reply = request(page, "OPTIONS", "/v1/tokens/current", NULL);
    require(reply->status == 200 || reply->status == 204, "%s", reply_describe(reply));
    expect_header(reply, "Access-Control-Allow-Origin", "*");
    expect_header(reply, "Access-Control-Allow-Methods", "DELETE");
    expect_header(reply, "Access-Control-Allow-Headers", "Authorization");
    expect_header(reply, "Access-Control-Allow-Headers", "Idempotency-Key");
}

SERVER_TEST(protocol, options_names_the_methods_of_a_path) {
    Reply *reply = request(anonymous(server), "OPTIONS", "/v1/matches", NULL);
    require(reply->status == 200 || reply->status == 204, "%s", reply_describe(reply));
    expect_header(expect_header(reply, "Allow", "GET"), "Allow", "POST");
}

SERVER_TEST(protocol, answers_and_errors_can_be_read_from_any_origin) {
    Client page = from_another_origin(server);
    Reply *replies[] = {
        expect_status(get(page, "/v1/games"), 200),
        expect_status(post(page, "/v1/players", "{}"), 201),
        expect_status(post(page, "/v1/players", "{"), 400),
        expect_status(get(page, "/v1/me"), 401),
        expect_status(get(page, "/v1/nothing"), 404),
    };
    for (int i = 0; i < COUNT_OF(replies); i++) {
        expect_header(replies[i], "Access-Control-Allow-Origin", "*");
        expect_header(replies[i], "Access-Control-Expose-Headers", "Location");
        expect_header(replies[i], "Access-Control-Expose-Headers", "ETag");
        expect_header(replies[i], "Access-Control-Expose-Headers", "Retry-After");
    }
}

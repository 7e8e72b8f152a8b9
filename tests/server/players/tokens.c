/* Tokens and passwords. */
#include "tests/support/database.h"
#include "tests/support/harness.h"

#define PASSWORD "correct horse battery"

static Client sign_up_with_password(const Server *server) {
    Reply *ada =
        post(anonymous(server), "/v1/players", "{'name': 'ada', 'password': '%s'}", PASSWORD);
    return with_token(anonymous(server), reply_text(expect_status(ada, 201), "token"));
}

static Reply *log_in(const Server *server, const char *name, const char *password) {
    return post(anonymous(server), "/v1/tokens", "{'name': '%s', 'password': '%s'}", name,
                password);
}

static Client device_from(const Server *server, Reply *created) {
    return with_token(anonymous(server), reply_text(expect_status(created, 201), "token"));
}

static void expect_ada(Client client) {
    expect_json(get(client, "/v1/me"), 200, "{'name': 'ada'}");
}

static bool is_on_disk(const Server *server, const char *secret) {
    if (on_postgresql() &&
        strstr(postgres_ask(server->db, "SELECT schema_to_xml(current_schema(), true, false, '')"),
               secret))
        return true;
    const char *paths[] = {server->db, text("%s-wal", server->db), server->process->err_path};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Bytes file = file_exists(paths[i]) ? file_read(paths[i]) : (Bytes){"", 0};
        if (memmem(file.data, file.size, secret, strlen(secret)))
            return true;
    }
    return false;
}

SERVER_TEST(tokens, acting_needs_one) {
    Match match = match_of_ada_and_bob(server);
    Client nobody = anonymous(server);
    expect_header(expect_problem(get(nobody, "/v1/me"), 401, "unauthorized"), "WWW-Authenticate",
                  "Bearer");
    expect_problem(match_create(nobody, "'game': 'ultimate'"), 401, "unauthorized");
    expect_problem(request(nobody, "DELETE", "/v1/tokens/current", NULL), 401, "unauthorized");
    const char *actions[] = {"join", "resign", "abort"};
    for (int i = 0; i < COUNT_OF(actions); i++)
        expect_problem(match_act(nobody, match.id, actions[i]), 401, "unauthorized");
}

SERVER_TEST(tokens, a_bad_one_is_refused_even_where_none_is_needed) {
    Match match = match_of_ada_and_bob(server);
    Client forger = with_token(anonymous(server), "not-a-token");
    const char *paths[] = {"/v1/games", "/v1/matches", "/v1/players/ada",
                           text("/v1/matches/%s", match.id), match_path(match.id, "moves")};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        expect_status(get(anonymous(server), "%s", paths[i]), 200);
        expect_problem(get(forger, "%s", paths[i]), 401, "unauthorized");
    }
    expect_problem(post(forger, "/v1/players", "{}"), 401, "unauthorized");
}

SERVER_TEST(tokens, a_bad_one_is_refused_before_the_path_method_or_query) {
    Client ada = sign_up(server, "ada"), forger = with_token(ada, "not-a-token");
    const char *paths[] = {"/v1/nothing", "/v1/tokens/current", "/v1/matches?a=1&a=2"};
    const int statuses[] = {404, 405, 422};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        expect_problem(get(forger, "%s", paths[i]), 401, "unauthorized");
        expect_status(get(ada, "%s", paths[i]), statuses[i]);
    }
}

PROCESS_TEST(tokens, spaces_around_one_do_not_count) {
    Server *server = server_start((ServerOptions){.flags = {"--admin-token", "secret \r"}});
    const char *token = sign_up(server, "ada").token, *spaces[] = {" ", "\t", " \u00A0"};
    for (int i = 0; i < COUNT_OF(spaces); i++)
        expect_ada(with_header(anonymous(server),
                               text("Authorization: Bearer%s%s%s", spaces[i], token, spaces[i])));
    expect_status(get(with_token(anonymous(server), "secret"), "/metrics"), 200);
}

/* As from an empty setting in a file with Windows's line ends. */
PROCESS_TEST(tokens, a_blank_admin_token_admits_no_other_blank) {
    Server *server = server_start((ServerOptions){.flags = {"--admin-token", "\r"}});
    expect_problem(get(with_token(anonymous(server), "\u00A0"), "/metrics"), 401, "unauthorized");
}

SERVER_TEST(tokens, only_the_exact_token_works) {
    Client ada = sign_up(server, "ada");
    const char *headers[] = {
        text("Authorization: Bearer %sA", ada.token),
        text("Authorization: Bearer %.*s", (int)strlen(ada.token) - 1, ada.token),
        text("Authorization: Basic %s", ada.token),
        "Authorization: Bearer",
    };
    for (int i = 0; i < COUNT_OF(headers); i++)
        expect_problem(get(with_header(anonymous(server), headers[i]), "/v1/me"), 401,
                       "unauthorized");
    expect_ada(with_header(anonymous(server), text("authorization: bearer %s", ada.token)));
}

SERVER_TEST(tokens, a_password_gives_a_further_one) {
    Client first = sign_up_with_password(server);
    Client second = device_from(server, log_in(server, " ADA ", PASSWORD));
    cr_assert_str_neq(first.token, second.token);
    expect_ada(first);
    expect_ada(second);
}

SERVER_TEST(tokens, a_token_gives_a_further_one) {
    Client first = sign_up(server, "ada");
    Client second = device_from(server, request(first, "POST", "/v1/tokens", NULL));
    cr_assert_str_neq(first.token, second.token);
    expect_ada(second);
}

static Client further_token(Client client) {
    sleep_ms(2); /* tokens are told apart by their times */
    return device_from(client.server, request(client, "POST", "/v1/tokens", NULL));
}

SERVER_TEST(tokens, past_1000_the_oldest_ends_but_for_the_first_and_the_one_that_asks) {
    Client first = sign_up(server, "ada"), second = further_token(first),
           third = further_token(first);
    run_sql(server->db,
            "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers"
            " WHERE n < 996) INSERT INTO tokens (hash, player, events_only, created_at)"
            " SELECT 'hash ' || n, player, 0, newest + 1 FROM numbers, (SELECT player,"
            " max(created_at) AS newest FROM tokens GROUP BY player) AS ada");
    further_token(second);
    expect_ada(third);
    Client newest = further_token(second);
    cr_assert_eq(ask_number(server->db, "SELECT count(*) FROM tokens"), 1000);
    expect_problem(get(third, "/v1/me"), 401, "unauthorized");
    expect_ada(first);
    expect_ada(second);
    expect_ada(newest);
}

SERVER_TEST(tokens, wrong_credentials_give_none) {
    sign_up_with_password(server);
    sign_up(server, "bob");
    expect_problem(log_in(server, "ada", "Correct horse battery"), 401, "unauthorized");
    expect_problem(log_in(server, "ada", PASSWORD " "), 401, "unauthorized");
    expect_problem(log_in(server, "bob", PASSWORD), 401, "unauthorized");
    expect_problem(log_in(server, "nobody", PASSWORD), 401, "unauthorized");
}

SERVER_TEST(tokens, a_name_alone_gives_none) {
    sign_up(server, "bob");
    const char *bodies[] = {"{}", "{'name': 'bob'}", "{'name': 'bob', 'password': ''}"};
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        Reply *reply = post(anonymous(server), "/v1/tokens", "%s", bodies[i]);
        require(reply->status == 401 || reply->status == 422, "%s", reply_describe(reply));
    }
}

SERVER_TEST(tokens, deleting_one_ends_it_for_good_and_leaves_the_others) {
    Client kept = sign_up(server, "ada");
    Client deleted = device_from(server, request(kept, "POST", "/v1/tokens", NULL));
    expect_ada(deleted);
    expect_status(request(deleted, "DELETE", "/v1/tokens/current", NULL), 204);
    expect_problem(get(deleted, "/v1/me"), 401, "unauthorized");
    server_kill(server);
    server_restart(server);
    expect_problem(get(deleted, "/v1/me"), 401, "unauthorized");
    expect_ada(kept);
}

SERVER_TEST(tokens, a_password_survives_a_restart) {
    sign_up_with_password(server);
    server_restart(server);
    expect_ada(device_from(server, log_in(server, "ada", PASSWORD)));
}

SERVER_TEST(tokens, no_secret_is_stored_or_logged_in_clear) {
    Client first = sign_up_with_password(server);
    Client second = device_from(server, log_in(server, "ada", PASSWORD));
    /* An answer that is kept for repeats must not keep its token. */
    Client repeatable = with_header(first, "Idempotency-Key: k1");
    Client third = device_from(server, request(repeatable, "POST", "/v1/tokens", NULL));

    cr_assert(is_on_disk(server, "$argon2id$"));
    const char *secrets[] = {PASSWORD, first.token, second.token, third.token};
    for (int i = 0; i < COUNT_OF(secrets); i++)
        require(!is_on_disk(server, secrets[i]), "secret %d is on disk: %s", i, secrets[i]);
}

/* Listing and ending tokens, recovery codes, and what a stolen or suspended token can do. */
#include <time.h>

#include "tests/server/features/webhooks/receiver.h"
#include "tests/support/database.h"
#include "tests/support/waiting.h"

#define PROOF "current_password=correct-horse"

static Client holder(const Server *server, Reply *made) {
    return with_token(anonymous(server), reply_text(expect_status(made, 201), "token"));
}

static Client further(Client client, const char *scope) {
    return holder(client.server, post(client, "/v1/tokens", "scope=%s", scope));
}

static Client ada_with_password(const Server *server) {
    return holder(server,
                  post(anonymous(server), "/v1/players", "name=ada&password=correct-horse"));
}

static Reply *sign_in(const Server *server) {
    return post(anonymous(server), "/v1/tokens", "name=ada&password=correct-horse");
}

static const char *id_of(Client client) {
    Reply *list = get(client, "/v1/tokens");
    for (int i = 0;; i++)
        if (json_is_true(reply_find(list, text("items.%d.current", i))) || i > 9)
            return reply_text(list, text("items.%d.id", i));
}

static Reply *end_token(Client client, const char *id) {
    return request(client, "DELETE", text("/v1/tokens/%s", id), NULL);
}

static const char *new_code(Client client, const char *proof) {
    return reply_text(expect_status(request(client, "POST", "/v1/me/recovery-code", proof), 201),
                      "code");
}

static Reply *recover(Client client, const char *code) {
    return post(client, "/v1/tokens", "{'name': 'ADA', 'recovery_code': '%s'}", code);
}

static void expect_ended(Client client) {
    expect_problem(get(client, "/v1/me"), 401, "unauthorized");
}

WEBHOOK_TEST(devices, are_listed_and_ended_with_all_that_they_made) {
    Client ada = ada_with_password(server), bob = sign_up(server, "bob");
    time_pass(server, 1);
    Client phone = holder(server, sign_in(server)), watcher = further(phone, "events");
    Reply *list =
        expect_json(get(ada, "/v1/tokens"), 200,
                    "{'items.#': 3, 'items.0.origin': 'password', 'items.0.current': false,"
                    " 'items.1.origin': 'registration', 'items.1.current': true,"
                    " 'items.2.scope': 'events'}");
    expect_json(get(ada, "/v1/tokens?scope=full"), 200, "{'items.#': 2}");
    const char *id = reply_text(list, "items.0.id"), *after = "";
    require(!strstr(phone.token, id), "an id is a piece of its token");
    for (int i = 0; i < 3; i++) {
        Reply *page = expect_json(get(ada, "/v1/tokens?limit=1%s", after), 200,
                                  "{'items.0.id': '%s'}", reply_text(list, text("items.%d.id", i)));
        after = i < 2 ? text("&cursor=%s", reply_text(page, "next_cursor"))
                      : reply_dump(page, "next_cursor");
    }
    cr_expect_str_eq(after, "null");

    expect_problem(end_token(bob, id), 404, "not_found");
    expect_problem(end_token(ada, text("%.11s", id)), 404, "not_found");
    expect_problem(end_token(ada, "%FF%FE"), 404, "not_found");
    expect_problem(end_token(watcher, id), 403, "forbidden");
    Receiver receiver = receiver_open(phone, "");
    Events streams[] = {events_open(phone, "/v1/me/events"), events_open(watcher, "/v1/me/events")};
    expect_status(end_token(ada, id), 204);
    for (int i = 0; i < COUNT_OF(streams); i++)
        events_expect_end(&streams[i]);
    expect_ended(phone);
    expect_ended(watcher);
    expect_json(get(ada, "/v1/webhooks"), 200, "{'items.#': 0}");

    Client thief = further(ada, "full"), own_watcher = further(ada, "events");
    receiver_add(receiver, thief, "");
    receiver_add(receiver, ada, "");
    Events stolen = events_open(further(thief, "events"), "/v1/me/events");
    Events own = events_open(own_watcher, "/v1/me/events");
    expect_status(request(ada, "DELETE", "/v1/tokens", NULL), 204);
    events_expect_end(&stolen);
    still_waiting(server, own.reply);
    expect_ended(thief);
    expect_json(get(ada, "/v1/tokens"), 200, "{'items.#': 2}");
    expect_json(get(ada, "/v1/webhooks"), 200, "{'items.#': 1}");
    expect_status(get(bob, "/v1/me"), 200);
}

WEBHOOK_TEST(devices, a_use_is_stored_once_an_hour) {
    time_pass(server, HOUR_S - time(NULL) % HOUR_S + MINUTE_S);
    Client ada = sign_up(server, "ada"), phone = further(ada, "full");
    const char *latest = "SELECT max(last_used_at) FROM tokens";
    long hour = ask_number(server->db, latest);
    cr_expect_eq(hour % (HOUR_S * 1000L), 0);
    time_pass(server, 2L * HOUR_S);
    expect_status(get(phone, "/v1/me"), 200);
    await_number(server, latest, hour + HOUR_S * 2000L);
    cr_expect_eq(ask_number(server->db, "SELECT min(last_used_at) FROM tokens"), hour);

    /* A further write would put this back. */
    run_sql(server->db, "UPDATE tokens SET last_used_at = 1");
    expect_status(get(phone, "/v1/me"), 200);
    sign_up(server, "bob");
    cr_expect_eq(ask_number(server->db, "SELECT count(*) FROM tokens WHERE last_used_at = 1"), 2);
}

PROCESS_TEST(recovery, a_code_works_once_and_survives_a_lost_answer) {
    Server *server = server_start(
        (ServerOptions){.flags = {"--members-only", "--admin-token", WEBHOOK_ADMIN_TOKEN}});
    Client nobody = anonymous(server), keyed = with_header(nobody, "Idempotency-Key: first");
    Client ada =
        holder(server, post(the_admin(server), "/v1/players", "name=ada&password=correct-horse"));
    expect_problem(post(ada, "/v1/me/recovery-code", "{}"), 403, "forbidden");
    expect_problem(post(ada, "/v1/me/recovery-code", "current_password=wrong"), 403, "forbidden");
    const char *replaced = new_code(ada, PROOF), *code = new_code(ada, PROOF);
    expect_json(get(ada, "/v1/me"), 200, "{'has_recovery_code': true}");
    require(!strstr(ask_sql(server->db, "SELECT * FROM recovery_codes"), code),
            "it is stored as it is");
    expect_problem(recover(nobody, replaced), 401, "unauthorized");
    expect_problem(recover(nobody, "nonsense"), 401, "unauthorized");
    expect_problem(post(nobody, "/v1/tokens", "name=nobody&recovery_code=%s", code), 401,
                   "unauthorized");
    expect_invalid(post(nobody, "/v1/tokens", "recovery_code=%s", code), "name");
    expect_invalid(post(nobody, "/v1/tokens", "name=ada&scope=events&recovery_code=%s", code),
                   "recovery_code");

    Reply *first = recover(keyed, text_replace(text_replace(code, "-", " "), "5", "s"));
    Client back = holder(server, first);
    expect_ended(ada);
    expect_status(sign_in(server), 401);
    expect_json(get(back, "/v1/me"), 200, "{'has_password': false, 'has_recovery_code': false}");
    expect_same(expect_status(recover(keyed, code), 201), first, "");
    expect_status(recover(keyed, replaced), 401);
    expect_status(recover(with_header(nobody, "Idempotency-Key: other"), code), 401);
    expect_status(recover(nobody, code), 401);
    expect_status(request(back, "PATCH", "/v1/me", "password=another-horse"), 200);
    expect_status(recover(keyed, code), 401);

    const char *body =
        text("name=ada&recovery_code=%s", new_code(back, "current_password=another-horse"));
    Reply *racers[] = {request_begin(nobody, "POST", "/v1/tokens", body),
                       request_begin(nobody, "POST", "/v1/tokens", body)};
    cr_expect_eq(requests_count_status(racers, COUNT_OF(racers), 201), 1);
}

WEBHOOK_TEST(recovery, a_thiefs_code_ends_however_the_account_is_taken_back) {
    Client ada = sign_up(server, "ada"), nobody = anonymous(server);
    Client thief = further(ada, "full"), decoy = further(thief, "full");
    const char *code = new_code(decoy, NULL);
    expect_status(end_token(decoy, "current"), 204);
    expect_status(end_token(ada, id_of(thief)), 204);
    expect_status(recover(nobody, code), 401);

    code = new_code(further(ada, "full"), NULL);
    expect_status(request(ada, "DELETE", "/v1/tokens", NULL), 204);
    expect_status(recover(nobody, code), 401);

    code = new_code(ada, NULL);
    ada = holder(server, post(the_admin(server), "/v1/players/ada/tokens", "{}"));
    expect_status(recover(nobody, code), 401);

    /* The owner's own outlasts all their tokens, and they are not taken for gone. */
    code = new_code(ada, NULL);
    expect_status(request(ada, "DELETE", "/v1/tokens", NULL), 204);
    expect_status(end_token(ada, id_of(ada)), 204);
    invite_ada(sign_up(server, "bob"));
    ada = holder(server, recover(nobody, code));

    code = new_code(ada, NULL);
    expect_status(request(ada, "PATCH", "/v1/me", "password=correct-horse"), 200);
    expect_status(recover(nobody, code), 401);

    /* One for which the password was shown is nobody else's. */
    new_code(further(ada, "full"), PROOF);
    expect_status(request(ada, "DELETE", "/v1/tokens", NULL), 204);
    expect_json(get(ada, "/v1/me"), 200, "{'has_recovery_code': true}");
    expect_problem(request(ada, "DELETE", "/v1/me", NULL), 403, "forbidden");
    expect_problem(request(ada, "DELETE", "/v1/me", "current_password=wrong"), 403, "forbidden");
    expect_status(request(ada, "DELETE", "/v1/me", PROOF), 204);
    cr_expect_eq(ask_number(server->db, "SELECT count(*) FROM recovery_codes"), 0);
}

PROCESS_TEST(recovery, guesses_are_limited_without_locking_the_owner_out) {
    Server *server = server_start((ServerOptions){.rate_limit = true});
    Client ada = ada_with_password(server), nobody = anonymous(server);
    const char *code = new_code(ada, PROOF);
    const char *guess = text("%c%s", *code == 'C' ? 'D' : 'C', code + 1);
    for (int i = 0; i < 10; i++)
        expect_status(recover(nobody, guess), 401);
    expect_problem(recover(nobody, guess), 429, "rate_limited");
    int tries = 0;
    while (tries < 20 && request(ada, "DELETE", "/v1/me", "current_password=wrong")->status == 403)
        tries++;
    cr_expect(tries >= 14 && tries < 20, "%d passwords were tried", tries);
    expect_status(recover(nobody, code), 201);
}

WEBHOOK_TEST(devices, a_suspended_player_may_sign_in_only_to_export_and_leave) {
    const char *code = new_code(ada_with_password(server), PROOF);
    expect_status(
        request(the_admin(server), "PATCH", "/v1/players/ada", "moderator=true&suspended=true"),
        200);
    expect_problem(get(holder(server, sign_in(server)), "/v1/me"), 403, "suspended");
    Client ada = holder(server, recover(anonymous(server), code));
    expect_json(get(ada, "/v1/me/export"), 200, "{'account.suspended': true}");
    const char *const refused[][2] = {{"GET", "/v1/me"},        {"GET", "/v1/tokens"},
                                      {"POST", "/v1/tokens"},   {"DELETE", "/v1/tokens"},
                                      {"GET", "/v1/me/events"}, {"POST", "/v1/me/recovery-code"},
                                      {"PATCH", "/v1/me"},      {"GET", "/v1/moderation/log"}};
    for (int i = 0; i < COUNT_OF(refused); i++)
        expect_problem(request(ada, refused[i][0], refused[i][1], NULL), 403, "suspended");
    expect_status(request(ada, "DELETE", "/v1/me", NULL), 204);
    expect_ended(ada);
}

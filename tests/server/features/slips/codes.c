/* Signing in with the short code of a slip. */
#include <ctype.h>

#include "tests/server/features/slips/pupils.h"
#include "tests/support/database.h"

#define ALPHABET "23456789CDFHJKMNPQRTVWXY"

static Reply *slip_of_ada(const Server *server) {
    return slip_give(class_open(sign_up(server, "teacher"), ""), "Ada");
}

static void sign_out(Client client) {
    expect_status(request(client, "DELETE", "/v1/tokens/current", NULL), 204);
}

static const char *in_lower_case(const char *code) {
    char *lower = (char *)text("%s", code);
    for (char *at = lower; *at; at++)
        *at = (char)tolower(*at);
    return lower;
}

/* The same code with another last character. */
static const char *mistyped(const char *code) {
    return text("%.14s%c", code, code[14] == 'X' ? 'Y' : 'X');
}

SERVER_TEST(codes, are_read_however_a_child_types_them) {
    Tournament cup = class_open(sign_up(server, "teacher"), "");
    const char *all = "";
    /* Until every character has come up. */
    for (int tries = 0; strspn(ALPHABET, all) < strlen(ALPHABET); tries++) {
        cr_assert_lt(tries, 100);
        const char *code = reply_text(slip_give(cup, "Ada"), "code");
        require(strlen(code) == 15 && strspn(code, ALPHABET "-") == 15, "%s", code);
        all = text("%s%s", all, code);
        const char *confused = code;
        for (const char *pair = "2Z5S6G8BVU"; *pair; pair += 2)
            confused = text_replace(confused, text("%c", pair[0]), text("%c", pair[1]));
        const char *const typed[] = {code, in_lower_case(text_replace(code, "-", "")),
                                     text(" %s\u00a0", text_replace(code, "-", " \u2013 ")),
                                     in_lower_case(confused)};
        for (int i = 0; i < COUNT_OF(typed); i++)
            expect_json(code_send(server, typed[i]), 201,
                        "{'name': 'Ada', 'scope': 'full', 'tournament': '%s'}", cup.id);
    }
}

SERVER_TEST(codes, a_wrong_one_is_refused_with_its_cause) {
    const char *code = reply_text(slip_of_ada(server), "code");
    expect_mention(expect_problem(code_send(server, mistyped(code)), 401, "unauthorized"), "detail",
                   "No slip has this code");
    expect_mention(expect_invalid(code_send(server, code + 1), "code"), "detail", "this has 12");
    expect_mention(expect_invalid(code_send(server, text("%sX", code)), "code"), "detail",
                   "this has 14");
    expect_mention(expect_invalid(code_send(server, text("O%s", code + 1)), "code"), "detail",
                   "No code has");
    expect_invalid(code_send(server, ""), "code");
    expect_invalid(post(anonymous(server), "/v1/tokens", "{'code': '%s', 'name': 'Ada'}", code),
                   "code");
    expect_status(get(with_token(anonymous(server), code), "/v1/me"), 401);
}

SERVER_TEST(codes, signing_out_of_a_shared_computer_leaves_the_slip_working) {
    Reply *slip = slip_of_ada(server);
    const char *code = reply_text(slip, "code");
    sign_out(holder_of(server, code_send(server, code)));
    Reply *by_link = post(holder_of(server, slip), "/v1/tokens", "{}");
    expect_same(by_link, code_send(server, code), "tournament");
    Client at_home = holder_of(server, by_link);
    expect_json(post(at_home, "/v1/tokens", "{}"), 201, "{'tournament': null}");
    sign_out(at_home);

    Client at_school = holder_of(server, code_send(server, code));
    sign_out(holder_of(server, slip));
    expect_status(code_send(server, code), 401);
    expect_json(get(at_school, "/v1/me"), 200, "{'name': 'Ada'}");
}

SERVER_TEST(codes, overrule_the_token_of_whoever_was_signed_in) {
    const char *code = reply_text(slip_of_ada(server), "code");
    Reply *reply = post(sign_up(server, "cy"), "/v1/tokens", "{'code': '%s'}", code);
    expect_json(get(holder_of(server, reply), "/v1/me"), 200, "{'name': 'Ada'}");
}

WEBHOOK_TEST(codes, end_with_a_password_a_recovery_or_a_removal) {
    Tournament cup = class_open(sign_up(server, "teacher"), "");
    Reply *slip = slip_give(cup, "Ada");
    Client ada = holder_of(server, slip); /* so the slip's own token is the one that is kept */
    expect_status(request(ada, "PATCH", "/v1/me", "name=Ada+L."), 200);
    expect_json(code_send(server, reply_text(slip, "code")), 201, "{'name': 'Ada L.'}");
    expect_status(request(ada, "PATCH", "/v1/me", "password=correct-horse"), 200);
    expect_status(code_send(server, reply_text(slip, "code")), 401);
    expect_status(get(ada, "/v1/me"), 200);

    slip = slip_give(cup, "Bob");
    expect_json(post(the_admin(server), "/v1/players/Bob/tokens", "{}"), 201,
                "{'tournament': null}");
    expect_status(code_send(server, reply_text(slip, "code")), 401);

    slip = slip_give(cup, "Bob");
    expect_status(request(holder_of(server, slip), "DELETE", "/v1/me", NULL), 204);
    expect_status(code_send(server, reply_text(slip, "code")), 401);
    server_verify(server);
}

static const char *next_code(Tournament cup) {
    sleep_ms(2); /* tokens are ordered by their times */
    return reply_text(class_enrol(cup), "items.0.code");
}

SERVER_TEST(codes, of_a_list_sent_again_end_with_their_spare_tokens_unless_used) {
    Tournament cup = class_open(sign_up(server, "teacher"), "");
    const char *used = next_code(cup), *unused = next_code(cup), *latest[3];
    sign_out(holder_of(server, code_send(server, used)));
    for (int i = 0; i < COUNT_OF(latest); i++)
        latest[i] = next_code(cup);
    expect_status(code_send(server, unused), 401);
    expect_json(code_send(server, used), 201, "{'name': 'Ada', 'tournament': '%s'}", cup.id);
    for (int i = 0; i < COUNT_OF(latest); i++)
        expect_status(code_send(server, latest[i]), 201);
}

WEBHOOK_TEST(codes, give_a_suspended_pupil_a_token_that_waits) {
    const char *code = reply_text(slip_of_ada(server), "code");
    expect_status(request(the_admin(server), "PATCH", "/v1/players/Ada", "suspended=true"), 200);
    Client ada = with_token(anonymous(server),
                            reply_text(expect_status(code_send(server, code), 201), "token"));
    expect_problem(get(ada, "/v1/me"), 403, "suspended");
    expect_problem(post(anonymous(server), "/v1/tokens", "code=%s&scope=events", code), 403,
                   "suspended");
    expect_status(request(the_admin(server), "PATCH", "/v1/players/Ada", "suspended=false"), 200);
    expect_status(get(ada, "/v1/me"), 200);
}

SERVER_TEST(codes, a_repeat_with_the_same_key_gives_the_same_token) {
    const char *body = quoted("{'code': '%s'}", reply_text(slip_of_ada(server), "code"));
    Client pupil = with_header(anonymous(server), "Idempotency-Key: monday");
    Reply *first = expect_status(request(pupil, "POST", "/v1/tokens", body), 201);
    expect_same(expect_status(request(pupil, "POST", "/v1/tokens", body), 201), first, "");
    sign_out(holder_of(server, first));
    expect_problem(request(pupil, "POST", "/v1/tokens", body), 422, "idempotency_mismatch");
}

PROCESS_TEST(codes, work_on_a_site_for_members_and_are_neither_logged_nor_stored) {
    Server *server = server_start((ServerOptions){
        .flags = {"--members-only", "--admin-token", WEBHOOK_ADMIN_TOKEN, "--log-requests"}});
    Client teacher = holder_of(server, post(the_admin(server), "/v1/players", "{'name': 'tess'}"));
    expect_status(request(the_admin(server), "PATCH", "/v1/players/tess", "may_enrol=true"), 200);
    const char *code = reply_text(slip_give(class_open(teacher, ""), "Ada"), "code");
    Client keyed = with_header(anonymous(server), "Idempotency-Key: monday");
    expect_json(get(holder_of(server, post(keyed, "/v1/tokens", "{'code': '%s'}", code)), "/v1/me"),
                200, "{'name': 'Ada'}");
    expect_status(code_send(server, mistyped(code)), 401);
    expect_status(post(anonymous(server), text("/v1/tokens?code=%s", code), "{}"), 422);
    expect_status(get(anonymous(server), "/%s", code), 404);
    expect_status(get(teacher, "/v1/players/%s", code), 404);
    server_await_log(server, "/v1/players/{name} 404");
    const char *const kept[] = {file_read(server->process->err_path).data,
                                ask_sql(server->db, "SELECT * FROM tokens"),
                                ask_sql(server->db, "SELECT * FROM receipts")};
    for (int i = 0; i < COUNT_OF(kept); i++)
        require(*kept[i] && !strstr(kept[i], text("%.5s", code + 5)), "%s in %s", code, kept[i]);
}

/* Its first two characters are drawn as those of real codes are. */
static const char *code_of_nobody(unsigned *seed) {
    return text("%c%c77-77777-7777", ALPHABET[rand_r(seed) % 24], ALPHABET[rand_r(seed) % 24]);
}

PROCESS_TEST(codes, guesses_are_limited_and_a_class_behind_one_address_is_not) {
    Server *server = server_start((ServerOptions){.rate_limit = true});
    const char *code = reply_text(slip_of_ada(server), "code");
    const char *others = text("%c%s", *code == 'X' ? 'Y' : 'X', code + 1);
    unsigned seed = 1;
    for (int pupil = 0; pupil < 300; pupil++) {
        const char *wrong = code_of_nobody(&seed);
        for (int try = 0; try < 3; try++)
            expect_status(code_send(server, wrong), 401);
    }

    Reply *reply;
    for (int tries = 0; (reply = code_send(server, others))->status == 401; tries++)
        cr_assert_lt(tries, 45);
    expect_header(expect_problem(reply, 429, "rate_limited"), "Retry-After", "");
    expect_status(code_send(server, code), 201);

    /* The right code is refused too, or the limit would not slow a search at all. */
    while (code_send(server, mistyped(code))->status == 401)
        continue;
    expect_status(code_send(server, in_lower_case(code)), 429);
}

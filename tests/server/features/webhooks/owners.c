/* Whoever is cut off hears nothing more. Messages come in order, so a test shows that one was not
 * sent by receiving a later one. */
#include "tests/server/features/webhooks/receiver.h"
#include "tests/support/database.h"
#include "tests/support/tournaments.h"

/* What waits for it then stays for ten minutes or so. */
static void put_off(const Server *server, Receiver receiver) {
    receiver_answer(receiver, "503\r\nRetry-After: 600");
    await_number(server, "SELECT failures FROM webhooks", 1);
}

static Client sign_in_again(Client client) {
    return with_token(client, reply_text(post(client, "/v1/tokens", "{}"), "token"));
}

static void sign_out(Client client) {
    expect_status(request(client, "DELETE", "/v1/tokens/current", NULL), 204);
}

static void suspend_ada(const Server *server, const char *is_suspended) {
    expect_status(
        request(the_admin(server), "PATCH", "/v1/players/ada", text("suspended=%s", is_suspended)),
        200);
}

static void expect_webhooks(Client client, int count) {
    expect_json(get(client, "/v1/webhooks"), 200, "{'items.#': %d}", count);
}

WEBHOOK_TEST(webhook_owners, a_suspension_loses_what_waited_and_what_happens_meanwhile) {
    Match own = match_of_ada_and_bob(server);
    Receiver receiver = receiver_open(own.x, "match.invited,match.ended");
    for (int i = 0; i < 3; i++)
        invite_ada(own.o);
    put_off(server, receiver);
    suspend_ada(server, "false");
    expect_json(get(own.x, "/v1/webhooks"), 200, "{'items.0.waiting': 3}");
    suspend_ada(server, "true");
    expect_status(match_act(own.o, own.id, "resign"), 200);
    suspend_ada(server, "false");
    receiver_expect(receiver, "match.invited", invite_ada(own.o));
    server_verify(server);
}

WEBHOOK_TEST(webhook_owners, it_ends_with_its_own_token) {
    Client ada = sign_up(server, "ada"), phone = sign_in_again(ada), laptop = sign_in_again(ada);
    receiver_open(phone, "");
    Receiver kept = receiver_open(laptop, "");
    sign_out(sign_in_again(ada));
    expect_webhooks(ada, 2);
    sign_out(phone);
    expect_json(get(ada, "/v1/webhooks"), 200,
                "{'items.#': 1, 'items.0.url': 'http://127.0.0.1:%d/'}", kept.port);
}

WEBHOOK_TEST(webhook_owners, a_new_password_ends_those_of_other_tokens_and_of_unknown_ones) {
    Client ada = sign_up(server, "ada");
    receiver_open(ada, "");
    run_sql(server->db, "UPDATE webhooks SET token = ''");
    receiver_open(sign_in_again(ada), "");
    Receiver own = receiver_open(ada, "");
    expect_status(request(ada, "PATCH", "/v1/me", "password=correct-horse"), 200);
    expect_json(get(ada, "/v1/webhooks"), 200,
                "{'items.#': 1, 'items.0.url': 'http://127.0.0.1:%d/'}", own.port);
}

WEBHOOK_TEST(webhook_owners, it_outlives_the_oldest_of_too_many_tokens_but_not_the_last) {
    Client ada = sign_up(server, "ada");
    sleep_ms(2); /* tokens are ordered by their times */
    Client oldest = sign_in_again(ada);
    Receiver receiver = receiver_open(oldest, "");
    run_sql(
        server->db,
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 998)"
        " INSERT INTO tokens (hash, player, events_only, created_at, maker)"
        " SELECT 'spare' || n, (SELECT player FROM webhooks), 0,"
        " (SELECT max(created_at) + 1 FROM tokens), '' FROM numbers");
    sleep_ms(2);
    Client newest = sign_in_again(ada);
    expect_status(get(oldest, "/v1/me"), 401);
    receiver_expect(receiver, "match.invited", invite_ada(sign_up(server, "bob")));
    run_sql(server->db, "DELETE FROM tokens WHERE hash LIKE 'spare%'");
    sign_out(newest);
    expect_webhooks(ada, 1);
    sign_out(ada);
    await_number(server, "SELECT count(*) FROM webhooks", 0);
}

WEBHOOK_TEST(webhook_owners, the_admins_is_switched_off_by_another_admin_token) {
    Client bob = sign_up(server, "bob");
    sign_up(server, "ada");
    Receiver receiver = receiver_open(the_admin(server), "match.invited");
    run_sql(server->db, "UPDATE webhooks SET token = ''"); /* as an upgrade leaves it */
    for (int start = 0; start < 2; start++) {
        server_restart(server);
        expect_json(receiver_expect(receiver, "match.invited", invite_ada(bob)), 200,
                    "{'recipient': null}");
        await_number(server, "SELECT count(*) FROM messages", 0);
    }
    server->options.flags[3] = "the-next-admin-token";
    server_restart(server);
    invite_ada(bob);
    await_number(server, "SELECT count(*) FROM messages", 0);
    expect_json(
        get(with_token(bob, "the-next-admin-token"), "/v1/webhooks"), 200,
        "{'items.0.enabled': false, 'items.0.last_failure': 'the admin token has changed'}");
}

WEBHOOK_TEST(webhook_owners, nothing_crosses_a_block_even_if_it_was_waiting) {
    Match own = match_of_ada_and_bob(server);
    Receiver receiver =
        receiver_open(own.x, "match.invited,match.draw_offered,match.ended,tournament.invited");
    invite_ada(own.o);
    put_off(server, receiver);
    expect_status(post(own.o, match_path(own.id, "draw"), "action=offer"), 200);
    expect_status(tournament_create(own.o, "'invited': ['ada']"), 201);
    await_number(server, "SELECT waiting FROM webhooks", 3);
    expect_status(request(own.x, "PUT", "/v1/me/blocks/bob", NULL), 204);
    expect_status(post(own.x, match_path(own.id, "draw"), "action=decline"), 200);
    post(own.o, match_path(own.id, "draw"), "action=offer");
    expect_status(tournament_create(own.o, "'invited': ['ada']"), 201);
    match_act(own.o, own.id, "resign");
    time_pass(server, 750);
    receiver_expect(receiver, "match.ended", own.id);
    receiver_expect(receiver, "match.invited", invite_ada(sign_up(server, "cy")));
}

WEBHOOK_TEST(webhook_owners, hear_of_no_tournament_whose_invitation_they_do_not_take) {
    Match own = match_of_ada_and_bob(server);
    Receiver receiver = receiver_open(own.x, "match.draw_offered,match.ended,tournament.invited");
    expect_status(post(own.o, match_path(own.id, "draw"), "action=offer"), 200);
    put_off(server, receiver);
    expect_status(tournament_create(own.o, "'invited': ['ada']"), 201);
    await_number(server, "SELECT waiting FROM webhooks", 2);
    expect_status(request(own.x, "PATCH", "/v1/me", "invitations_from=nobody"), 200);
    expect_status(tournament_create(own.o, "'invited': ['ada']"), 201);
    time_pass(server, 750);
    receiver_expect(receiver, "match.draw_offered", own.id);
    match_act(own.o, own.id, "resign");
    receiver_expect(receiver, "match.ended", own.id);
}

WEBHOOK_TEST(webhook_owners, who_withdraws_before_the_start_hears_nothing_of_it) {
    Tournament cup = tournament_open(server, 4, "");
    Client leaver = entrant(server, 3);
    Receiver left = receiver_open(leaver, ""), stayed = receiver_open(entrant(server, 1), "");
    expect_status(tournament_act(cup, leaver, "withdraw", ""), 200);
    expect_status(
        tournament_act(cup, cup.organiser, "withdraw", "'player': 'p4', 'disqualify': true"), 200);
    receiver_expect(stayed, "tournament.corrected", cup.id);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    receiver_expect(stayed, "tournament.round_started", cup.id);
    Reply *later = match_create(cup.organiser, "'game': 'ultimate', 'opponent': 'p3'");
    receiver_expect(left, "match.invited", reply_text(later, "id"));
}

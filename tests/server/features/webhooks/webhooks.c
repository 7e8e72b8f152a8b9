/* Webhooks that fail, and what waits for them. tests/web/features/webhooks/webhooks.test.js has
 * real receivers. */
#include <string.h>

#include "tests/server/features/webhooks/receiver.h"
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

static Reply *await_change(Client client, const char *field, const char *before) {
    for (;; sleep_ms(10)) {
        Reply *list = get(client, "/v1/webhooks");
        if (strcmp(reply_dump(list, text("items.0.%s", field)), before) != 0)
            return list;
    }
}

PROCESS_TEST(webhooks, one_that_fails_for_three_days_is_switched_off_and_leaves_nothing) {
    Server *server =
        server_start_shifted((ServerOptions){.flags = {"--webhook-allow", "127.0.0.1"}});
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *body = text("url=http://%s/nowhere&events=match.invited", server->address);
    expect_invalid(post(ada, "/v1/webhooks", "%s,match.lost", body), "events");
    const char *id = reply_text(post(ada, "/v1/webhooks", "%s", body), "id");
    expect_header(get(ada, "/v1/webhooks"), "Cache-Control", "no-store");
    match_create(bob, "'game': 'ultimate', 'opponent': 'ada'");
    Reply *list = expect_json(await_change(ada, "last_failure", "null"), 200,
                              "{'items.0.last_failure': 'it answered 404', 'items.0.waiting': 1}");
    time_pass(server, 71L * HOUR_S);
    expect_json(await_change(ada, "last_failure_at", reply_dump(list, "items.0.last_failure_at")),
                200, "{'items.0.enabled': true}");
    time_pass(server, 2L * HOUR_S);
    await_change(ada, "enabled", "true");
    expect_problem(request(bob, "DELETE", text("/v1/webhooks/%s", id), NULL), 404, "not_found");
    expect_status(request(ada, "DELETE", text("/v1/webhooks/%s", id), NULL), 204);
    while (
        ask_number(server->db, "SELECT (SELECT count(*) FROM webhooks) + count(*) FROM messages"))
        sleep_ms(10);
    for (int count = 0; count <= 5; count++)
        expect_status(post(ada, "/v1/webhooks", "%s", body), count < 5 ? 201 : 403);
    server_verify(server);
}

#define FAILING_TEST(name)                                                                         \
    SCOPED_TEST(webhooks, name, Server *server,                                                    \
                server_start_shifted((ServerOptions){.rate_limit = true,                           \
                                                     .flags = {"--webhook-allow", "127.0.0.1"}}))

/* The server itself answers 404, so every message goes on waiting. */
static void add_failing_webhook(Client client, const char *events) {
    expect_status(post(client, "/v1/webhooks", "url=http://%s/nowhere&events=%s",
                       client.server->address, events),
                  201);
}

static void await_messages_about_rulings(const Server *server) {
    enum { WORK_RULINGS = 12 }; /* as the feature's store.h has it */
    time_pass(server, 1);
    while (ask_number(server->db, text("SELECT count(*) FROM work WHERE kind = %d", WORK_RULINGS)))
        sleep_ms(10);
}

FAILING_TEST(any_number_of_rulings_leave_one_message_waiting_with_the_latest_winner) {
    Tournament cup = tournament_start(server, 2, "");
    Match game = tournament_win(cup, 1);
    add_failing_webhook(entrant(server, 2), "tournament.corrected");
    for (int batch = 0; batch < 2; batch++) {
        for (int i = 0; i < 10; i++)
            expect_status(post(cup.organiser, match_path(game.id, "correct"), "winner=%c&note=%d",
                               "ox"[batch], i),
                          200);
        await_messages_about_rulings(server);
        expect_json(get(entrant(server, 2), "/v1/webhooks"), 200, "{'items.0.waiting': 1}");
        cr_assert_eq(ask_number(server->db, "SELECT count(*) FROM messages"), 1);
        const char *body = ask_sql(server->db, "SELECT body FROM messages");
        require(strstr(body, batch ? "\"winners\":[\"p1\"]" : "\"winners\":[\"p2\"]"), "%s", body);
    }
    server_verify(server);
}

FAILING_TEST(a_large_message_about_a_round_counts_against_its_organiser) {
    const long debt_ms = 1000000, games_ms = 50 * 1000L;
    Tournament cup = tournament_open(server, 100, "");
    add_failing_webhook(entrant(server, 1), "tournament.round_started");
    run_sql(server->db, text("UPDATE players SET unplayed_paid_ms = %ld", debt_ms));
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    cr_assert_eq(ask_number(server->db, "SELECT length(body) / 1024 FROM messages"), 1);
    cr_assert_eq(ask_number(server->db, "SELECT max(unplayed_paid_ms) FROM players"),
                 debt_ms + games_ms + 1000);
}

FAILING_TEST(invitations_and_offers_cannot_pile_up_until_a_webhook_is_switched_off) {
    Match own = match_of_ada_and_bob(server);
    add_failing_webhook(own.x, "match.invited,match.ended,match.draw_offered,tournament.invited");
    run_sql(server->db, "UPDATE webhooks SET waiting = 1999");
    for (int i = 0; i < 3; i++)
        match_act(own.o,
                  reply_text(match_create(own.o, "'game': 'ultimate', 'opponent': 'ada'"), "id"),
                  "abort");
    expect_status(post(own.o, match_path(own.id, "draw"), "action=offer"), 200);
    expect_status(tournament_create(own.o, "'invited': ['ada']"), 201);
    await_number(server, "SELECT count(*) FROM work WHERE kind <> 9", 0);
    expect_json(get(own.x, "/v1/webhooks"), 200, "{'items.0.waiting': 2000}");
    match_act(own.o, own.id, "resign");
    expect_json(get(own.x, "/v1/webhooks"), 200, "{'items.0.waiting': 2001}");
}

/* What takes a moved clock. tests/web/webhooks.test.js has the rest, with real receivers. */
#include <string.h>

#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"

static Reply *await_change(Client client, const char *field, const char *before) {
    for (;; sleep_ms(10)) {
        Reply *list = get(client, "/v1/webhooks");
        if (strcmp(reply_dump(list, text("items.0.%s", field)), before) != 0)
            return list;
    }
}

PROCESS_TEST(webhooks, one_that_fails_for_a_day_is_switched_off_and_leaves_nothing) {
    Server *server =
        server_start_shifted((ServerOptions){.flags = {"--webhook-allow", "127.0.0.1"}});
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *body = text("url=http://%s/nowhere&events=match.invited", server->address);
    expect_invalid(post(ada, "/v1/webhooks", "%s,match.lost", body), "events");
    const char *id = reply_text(post(ada, "/v1/webhooks", "%s", body), "id");
    match_create(bob, "'game': 'ultimate', 'opponent': 'ada'");
    Reply *list = expect_json(await_change(ada, "last_failure", "null"), 200,
                              "{'items.0.last_failure': 'it answered 404', 'items.0.waiting': 1}");
    time_pass(server, 23L * HOUR_S);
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

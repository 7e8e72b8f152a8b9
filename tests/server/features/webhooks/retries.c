/* What follows each kind of failure. */
#include <stdatomic.h>
#include <string.h>
#include <time.h>

#include "tests/server/features/webhooks/receiver.h"
#include "tests/support/database.h"
#include "tests/support/files.h"
#include "tests/support/shim.h"

#define FAILURES "SELECT sum(failures) FROM webhooks"
#define REFUSALS "SELECT coalesce(sum(refusals), 0) FROM deliveries"
/* Of each webhook, after its first failure. */
#define PAUSES                                                                                     \
    "(SELECT due_ms - failing_since_ms AS pause FROM webhooks JOIN work ON kind = 9 AND subject "  \
    "= pk) AS pauses"

static void expect_pause(Server *server, const char *status, long least_s, long most_s) {
    Receiver receiver = receiver_open(sign_up(server, "ada"), "");
    const char *id = invite_ada(sign_up(server, "bob"));
    const char *first = reply_header(receiver_answer(receiver, status), "webhook-id");
    await_number(server, FAILURES, 1);
    long pause_s = ask_number(server->db, "SELECT pause FROM " PAUSES) / 1000;
    require(pause_s >= least_s && pause_s <= most_s, "it waits %ld s", pause_s);
    time_pass(server, most_s);
    expect_header(receiver_expect(receiver, "match.invited", id), "webhook-id", first);
}

WEBHOOK_TEST(webhook_retries, retry_after_may_be_seconds) {
    expect_pause(server, "429\r\nRetry-After: 120", 120, 150);
}

WEBHOOK_TEST(webhook_retries, retry_after_may_be_a_date) {
    char status[80];
    strftime(status, sizeof status, "503\r\nRetry-After: %a, %d %b %Y %H:%M:%S GMT",
             gmtime(&(time_t){time(NULL) + HOUR_S}));
    expect_pause(server, status, HOUR_S - TEST_TIMEOUT_S, HOUR_S * 5 / 4);
}

WEBHOOK_TEST(webhook_retries, retry_after_is_bounded_and_makes_a_413_a_passing_one) {
    expect_pause(server, "413\r\nRetry-After: 2000000000", 6L * HOUR_S, 6L * HOUR_S * 5 / 4);
}

WEBHOOK_TEST(webhook_retries, those_that_fail_together_return_apart) {
    Client ada = sign_up(server, "ada");
    Receiver receiver = receiver_open(ada, "");
    for (int i = 1; i < 5; i++)
        receiver_add(receiver, ada, "");
    invite_ada(sign_up(server, "bob"));
    for (int i = 0; i < 5; i++)
        receiver_answer(receiver, "503\r\nRetry-After: 3600");
    await_number(server, FAILURES, 5);
    cr_assert_geq(ask_number(server->db, "SELECT count(DISTINCT pause) FROM " PAUSES), 3);
}

WEBHOOK_TEST(webhook_retries, a_413_drops_its_message_alone) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Receiver receiver = receiver_open(ada, "");
    invite_ada(bob);
    const char *second = invite_ada(bob);
    receiver_answer(receiver, "413");
    receiver_expect(receiver, "match.invited", second);
    await_number(server, "SELECT count(*) FROM messages", 0);
    expect_json(get(ada, "/v1/webhooks"), 200, "{'items.0.dropped': 1, 'items.0.enabled': true}");
}

/* Refuses the match's message from its `first`th time to its `last`th, skipping the pauses. */
static void refuse(Server *server, Receiver receiver, const char *id, int first, int last) {
    for (int count = first; count <= last; count++) {
        expect_json(receiver_answer(receiver, "500"), 200, "{'data.id': '%s'}", id);
        if (count == last)
            return;
        await_number(server, REFUSALS, count);
        time_pass(server, (1L << (count - 1)) * 5 / 4);
    }
}

WEBHOOK_TEST(webhook_retries, a_message_that_is_never_taken_lets_the_others_by_and_is_dropped) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Receiver receiver = receiver_open(ada, "match.invited");
    const char *refused = invite_ada(bob), *second = invite_ada(bob);
    refuse(server, receiver, refused, 1, 7);
    receiver_expect(receiver, "match.invited", second);
    receiver_expect(receiver, "match.invited", invite_ada(bob));
    await_number(server, "SELECT waiting FROM webhooks", 1);
    server_verify(server);
    server_restart(server);
    time_pass(server, 80);
    refuse(server, receiver, refused, 8, 19);
    await_number(server, "SELECT count(*) FROM messages", 0);
    expect_json(get(ada, "/v1/webhooks"), 200, "{'items.0.dropped': 1, 'items.0.enabled': true}");
}

WEBHOOK_TEST(webhook_retries, refusals_for_days_switch_it_off_unless_a_stranger_sent_the_message) {
    Match own = match_of_ada_and_bob(server);
    Receiver receiver = receiver_open(own.x, "match.invited,match.ended");
    const char *invitation = invite_ada(own.o);
    receiver_answer(receiver, "400");
    await_number(server, REFUSALS, 1);
    receiver_answer(receiver, "400");
    await_number(server, REFUSALS, 2);
    cr_assert_eq(ask_number(server->db, FAILURES), 0);
    receiver_expect(receiver, "match.invited", invitation);
    match_act(own.o, own.id, "resign");
    refuse(server, receiver, own.id, 1, 4);
    await_number(server, REFUSALS, 4);
    time_pass(server, 4L * DAY_S);
    receiver_answer(receiver, "400");
    await_number(server, "SELECT count(*) FROM messages", 0);
    expect_json(get(own.x, "/v1/webhooks"), 200, "{'items.0.enabled': false}");
}

static const char *fail_once(Server *server, Receiver receiver) {
    const char *id =
        reply_header(receiver_answer(receiver, "503\r\nRetry-After: 600"), "webhook-id");
    await_number(server, FAILURES, 1);
    return id;
}

WEBHOOK_TEST(webhook_retries, neither_an_outage_nor_days_without_webhooks_count_towards_giving_up) {
    Client ada = sign_up(server, "ada");
    Receiver receiver = receiver_open(ada, "match.invited");
    invite_ada(sign_up(server, "bob"));
    fail_once(server, receiver);
    server_stop(server);
    time_pass(server, 10L * DAY_S);
    server_restart(server);
    time_pass(server, 750);
    receiver_answer(receiver, "503\r\nRetry-After: 600");
    await_number(server, FAILURES, 2);
    expect_json(get(ada, "/v1/webhooks"), 200, "{'items.0.enabled': true}");

    server->options.flags[0] = NULL;
    server_restart(server);
    time_pass(server, 10L * DAY_S);
    await_number(server, FAILURES, 0);
    server->options.flags[0] = "--webhook-allow";
    server_restart(server);
    time_pass(server, MINUTE_S);
    fail_once(server, receiver);
    expect_json(get(ada, "/v1/webhooks"), 200, "{'items.0.enabled': true}");
}

PROCESS_TEST(webhook_retries, a_restore_repeats_what_waited_at_once_and_gives_no_id_twice) {
    Server *server = server_start_shifted((ServerOptions){scratch_path("site.db"), WEBHOOK_FLAGS});
    Client bob = sign_up(server, "bob");
    Receiver receiver = receiver_open(sign_up(server, "ada"), "match.invited");
    const char *waiting = invite_ada(bob), *waiting_id = fail_once(server, receiver);
    const char *backup = scratch_path("backup.db");
    expect_exit(morpion("backup", "--db", server->db, "--to", backup), 0);
    time_pass(server, 750);
    receiver_expect(receiver, "match.invited", waiting);
    const char *undone = invite_ada(bob);
    const char *undone_id =
        reply_header(receiver_expect(receiver, "match.invited", undone), "webhook-id");
    server_stop(server);

    bob.server = server_start((ServerOptions){backup, WEBHOOK_FLAGS});
    expect_header(receiver_expect(receiver, "match.invited", waiting), "webhook-id", waiting_id);
    const char *later = invite_ada(bob);
    cr_assert_str_neq(reply_header(receiver_expect(receiver, "match.invited", later), "webhook-id"),
                      undone_id);
}

/* No look-up leaves the machine: the preloaded library holds them all. */
PROCESS_TEST(webhook_retries, names_that_hang_hold_up_neither_other_names_nor_a_stop) {
    enum { OWNERS = 8, EACH = 5 };
    ServerOptions options = {.flags = WEBHOOK_FLAGS};
    atomic_int *looking_up = shim_attach(&options, STALLED_RESOLVER_LIBRARY, sizeof *looking_up);
    Server *server = server_start(options);
    Client bob = sign_up(server, "bob");
    for (int owner = 0; owner < OWNERS; owner++) {
        Client client = sign_up(server, text("p%d", owner));
        for (int i = 0; i < EACH; i++)
            expect_status(post(client, "/v1/webhooks", "url=http://p%d-%d.invalid/", owner, i),
                          201);
        expect_status(match_create(bob, text("'game': 'ultimate', 'opponent': 'p%d'", owner)), 201);
    }
    /* Each must get a thread of its own before the first has timed out. */
    while (*looking_up < OWNERS * EACH) {
        require(!ask_number(server->db, FAILURES), "only %d names were looked up", *looking_up);
        sleep_ms(10);
    }
    Receiver receiver = receiver_open(sign_up(server, "ada"), "");
    receiver_expect(receiver, "match.invited", invite_ada(bob));
    server_stop(server);
}

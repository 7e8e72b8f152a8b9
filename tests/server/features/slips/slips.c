/* New slips: what they end, and who is out of a teacher's reach. */
#include "tests/server/features/slips/pupils.h"
#include "tests/support/database.h"

static void expect_refused(Reply *reply, const char *rule, const char *way_out) {
    expect_mention(
        expect_json(expect_problem(reply, 403, "forbidden"), 403, "{'rule': '%s'}", rule), "detail",
        way_out);
}

static void block(Client client, const char *method, const char *name) {
    expect_status(request(client, method, text("/v1/me/blocks/%s", name), NULL), 204);
}

WEBHOOK_TEST(slips, a_new_one_ends_all_that_the_lost_one_led_to) {
    Tournament cup = class_open(sign_up(server, "teacher"), "");
    Client bob = holder_of(server, slip_give(cup, "Bob"));
    Reply *lost = slip_give(cup, "Ada");
    Client finder = holder_of(server, code_send(server, reply_text(lost, "code")));
    Events stream = events_open(finder, "/v1/me/events");
    receiver_open(finder, "");
    const char *events_token =
        reply_text(post(finder, "/v1/tokens", "{'scope': 'events'}"), "token");
    const char *id = reply_text(get(finder, "/v1/me"), "id");

    Reply *slip = slip_give(cup, id);
    expect_json(slip, 201,
                "{'player': 'Ada', 'player_id': '%s', 'label': 'Ada', 'external_id': '007', "
                "'link': 'http://%s/#/sign-in/%s/%s'}",
                id, server->address, reply_text(slip, "token"), cup.id);
    events_expect_end(&stream);
    expect_status(get(finder, "/v1/me"), 401);
    expect_status(get(holder_of(server, lost), "/v1/me"), 401);
    expect_status(code_send(server, reply_text(lost, "code")), 401);
    expect_status(get(anonymous(server), "/v1/me/events?access_token=%s", events_token), 401);
    expect_json(get(holder_of(server, slip), "/v1/webhooks"), 200, "{'items': []}");
    expect_status(get(bob, "/v1/me"), 200);
    server_verify(server);
}

SERVER_TEST(slips, are_given_at_any_stage_and_cost_no_game) {
    Tournament cup = class_open(sign_up(server, "teacher"), "");
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    Client ada = holder_of(server, slip_give(cup, "ada"));
    Reply *games = expect_json(get(ada, "/v1/matches?tournament=%s&status=active", cup.id), 200,
                               "{'items.#': 1}");
    expect_status(match_act(ada, reply_text(games, "items.0.id"), "resign"), 200);
    expect_json(tournament_await_end(cup), 200, "{'winners': ['Bob'], 'withdrawn': []}");
    slip_give(cup, "Ada");
}

SERVER_TEST(slips, an_id_is_not_mistaken_for_a_name) {
    Tournament cup = class_open(sign_up(server, "teacher"), "");
    const char *id = reply_text(slip_give(cup, "Ada"), "player_id");
    Client bob = holder_of(server, slip_give(cup, "Bob"));
    expect_status(request(bob, "PATCH", "/v1/me", text("name=%s", id)), 200);
    expect_json(slip_give(cup, id), 201, "{'label': 'Ada'}");
}

SERVER_TEST(slips, a_repeat_with_the_same_key_gives_the_same_slip_and_ends_nothing) {
    Tournament cup = class_open(sign_up(server, "teacher"), ""), keyed = cup;
    keyed.organiser = with_header(cup.organiser, "Idempotency-Key: monday");
    Reply *first = slip_give(keyed, "Ada");
    Client ada = holder_of(server, code_send(server, reply_text(first, "code")));
    expect_status(request(ada, "PATCH", "/v1/me", "name=Zoe"), 200);
    Reply *repeat = expect_json(slip_ask(keyed, "Ada"), 201, "{'player': 'Zoe', 'label': 'Ada'}");
    expect_same(expect_same(repeat, first, "token"), first, "code");
    expect_status(get(ada, "/v1/me"), 200);
    expect_problem(slip_ask(keyed, "Bob"), 422, "idempotency_mismatch");
    slip_give(cup, "Zoe");
    expect_problem(slip_ask(keyed, "Ada"), 422, "idempotency_mismatch");
}

WEBHOOK_TEST(slips, a_password_puts_a_pupil_out_of_reach_even_after_a_recovery) {
    Tournament cup = class_open(sign_up(server, "teacher"), "");
    Client ada = holder_of(server, slip_give(cup, "Ada"));
    expect_status(request(ada, "PATCH", "/v1/me", "password=correct-horse"), 200);
    expect_refused(slip_ask(cup, "Ada"), "has_password", "admin");
    expect_json(get(ada, "/v1/me"), 200, "{'has_password': true}");
    ada = holder_of(server, post(the_admin(server), "/v1/players/Ada/tokens", "{}"));
    expect_refused(slip_ask(cup, "Ada"), "has_password", "admin");
    expect_json(get(ada, "/v1/me"), 200, "{'has_password': false}");
    expect_json(class_enrol(cup), 200, "{'items.0.token': null, 'items.0.code': null}");
}

WEBHOOK_TEST(slips, none_for_a_pupil_who_is_suspended_or_has_gone) {
    Tournament cup = class_open(sign_up(server, "teacher"), "");
    const char *id = reply_text(slip_give(cup, "Ada"), "player_id");
    expect_status(request(the_admin(server), "PATCH", "/v1/players/Ada", "suspended=true"), 200);
    expect_refused(slip_ask(cup, id), "unavailable", "whoever runs the site");
    expect_status(request(the_admin(server), "DELETE", "/v1/players/Ada", NULL), 204);
    expect_refused(slip_ask(cup, id), "account_deleted", "new_accounts");
}

SERVER_TEST(slips, a_second_teacher_gives_them_unless_the_pupil_blocks_either) {
    Client second = sign_up(server, "second");
    Tournament cup = class_open(sign_up(server, "teacher"), "'organisers': ['second']");
    Tournament as_second = {cup.id, second};
    Client ada = holder_of(server, slip_give(as_second, "Ada"));
    block(ada, "PUT", "teacher");
    expect_refused(slip_ask(cup, "Ada"), "blocked", "lift the block");
    expect_refused(slip_ask(as_second, "Ada"), "blocked", "lift the block");
    block(ada, "DELETE", "teacher");
    block(ada, "PUT", "second");
    expect_refused(slip_ask(as_second, "Ada"), "blocked", "lift the block");
    slip_give(cup, "Ada");
}

SERVER_TEST(slips, listing_an_account_does_not_put_it_in_reach) {
    Tournament cup = class_open(sign_up(server, "teacher"), "");
    Client ada = holder_of(server, slip_give(cup, "Ada")), cy = sign_up(server, "cy");
    expect_problem(slip_ask((Tournament){cup.id, cy}, "Ada"), 403, "not_the_organiser");
    expect_invalid(slip_ask(cup, "nobody"), "player");
    expect_status(tournament_act(cup, cy, "join", ""), 200);
    expect_json(expect_invalid(slip_ask(cup, "cy"), "player"), 422, "{'rule': 'not_on_roster'}");

    Tournament other = {reply_text(tournament_create(cy, "'organisers': ['teacher']"), "id"), cy};
    expect_status(tournament_act(other, ada, "join", ""), 200);
    expect_status(tournament_act(other, cy, "roster", "'rows': [{'player': 'Ada', 'id': '1'}]"),
                  200);
    expect_refused(slip_ask(other, "Ada"), "not_your_pupil", "admin");
    expect_status(get(ada, "/v1/me"), 200);
}

SERVER_TEST(slips, the_link_follows_the_proxy_and_a_bad_host_gets_no_picture) {
    Tournament cup = class_open(sign_up(server, "teacher"), ""), proxied = cup, odd = cup;
    proxied.organiser =
        with_header(with_header(cup.organiser, "Host: school.example"), "X-Forwarded-Proto: https");
    Reply *slip = slip_give(proxied, "Ada");
    expect_mention(slip, "link", "https://school.example/#/sign-in/mrp_");
    expect_mention(slip, "qr", "viewBox='0 0 49 49'");
    odd.organiser = with_header(cup.organiser, "Host: <b>");
    slip = slip_give(odd, "Ada");
    expect_json(slip, 201, "{'link': '/#/sign-in/%s/%s', 'qr': null}", reply_text(slip, "token"),
                cup.id);
}

PROCESS_TEST(slips, an_upgrade_notes_who_has_a_password) {
    const char *old = first_format_database(on_postgresql() ? "postgresql" : "sqlite");
    run_sql(old, "INSERT INTO players VALUES (1, 'id1', 'ada', 'ada', 'a hash', 0, 0, 0, 1),"
                 " (2, 'id2', 'bob', 'bob', '', 0, 0, 0, 1)");
    stamp_format(old, 1);
    server_start((ServerOptions){old});
    cr_assert_eq(ask_number(old, "SELECT sum(pk) FROM players WHERE ever_had_password = 1"), 1);
}

/* What a message says, and what is stored for it. */
#include <string.h>

#include "tests/server/features/webhooks/receiver.h"
#include "tests/support/database.h"
#include "tests/support/tournaments.h"

WEBHOOK_TEST(webhook_messages, each_player_has_their_own_side_and_name_and_id) {
    Match match = match_of_ada_and_bob(server);
    Receiver receivers[] = {receiver_open(match.x, "match.draw_offered,match.ended"),
                            receiver_open(match.o, "match.draw_offered,match.ended")};
    for (int repeat = 0; repeat < 2; repeat++)
        expect_status(post(match.x, match_path(match.id, "draw"), "action=offer"), 200);
    expect_json(receiver_expect(receivers[1], "match.draw_offered", match.id), 200,
                "{'data.you': 'o', 'data.draw_offer': 'x'}");
    match_act(match.o, match.id, "resign");
    for (int side = 0; side < 2; side++) {
        Client player = side ? match.o : match.x;
        Reply *message =
            expect_json(receiver_expect(receivers[side], "match.ended", match.id), 200,
                        "{'data.you': '%c', 'recipient': {'id': '%s', 'name': '%s'}}", "xo"[side],
                        reply_text(get(player, "/v1/me"), "id"), player.name);
        cr_assert_str_eq(reply_dump(message, "data"),
                         reply_dump(get(player, "/v1/matches/%s", match.id), ""));
        cr_assert_null(reply_find(message, "omitted"));
    }
}

WEBHOOK_TEST(webhook_messages, the_latest_correction_reaches_both_players) {
    Tournament cup = tournament_start(server, 2, "");
    Match game = tournament_win(cup, 1);
    Receiver receivers[] = {receiver_open(game.x, "match.corrected"),
                            receiver_open(game.o, "match.corrected")};
    expect_status(post(cup.organiser, match_path(game.id, "correct"), "winner=x&note=first"), 200);
    for (int side = 0; side < 2; side++)
        receiver_answer(receivers[side], "503\r\nRetry-After: 600");
    await_number(server, "SELECT sum(failures) FROM webhooks", 2);
    for (int i = 0; i < 10; i++)
        expect_status(post(cup.organiser, match_path(game.id, "correct"), "winner=o&note=%d", i),
                      200);
    cr_assert_eq(ask_number(server->db, "SELECT sum(waiting) FROM webhooks"), 2);
    time_pass(server, 750);
    for (int side = 0; side < 2; side++)
        expect_json(receiver_expect(receivers[side], "match.corrected", game.id), 200,
                    "{'data.correction.note': '9', 'data.you': '%c'}", "xo"[side]);
    server_verify(server);
}

WEBHOOK_TEST(webhook_messages, guests_share_one_stored_invitation_and_are_told_once) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob"),
           host = sign_up(server, "host");
    Receiver receiver = receiver_open(ada, "");
    receiver_add(receiver, bob, "");
    Tournament cup = {reply_text(tournament_create(host, "'invited': ['ada', 'bob']"), "id"), host};
    await_number(server, "SELECT count(*) FROM deliveries", 2);
    cr_assert_eq(ask_number(server->db, "SELECT count(*) FROM messages"), 1);
    Reply *one = receiver_expect(receiver, "tournament.invited", cup.id),
          *other = receiver_expect(receiver, "tournament.invited", cup.id);
    cr_assert_str_neq(reply_text(one, "recipient.id"), reply_text(other, "recipient.id"));
    cr_assert_str_neq(reply_header(one, "webhook-id"), reply_header(other, "webhook-id"));
    expect_status(tournament_change(cup, "'invited': ['bob']"), 200);
    expect_status(tournament_change(cup, "'invited': ['ada', 'bob']"), 200);
    await_number(server, "SELECT count(*) FROM work", 0);
    receiver_expect(receiver, "match.invited", invite_ada(host));
}

/* Enrols so many, and starts it. Their labels and ids have "Secret" in them. */
static Tournament start_class(Client teacher, int count, const char *members) {
    expect_status(request(the_admin(teacher.server), "PATCH", text("/v1/players/%s", teacher.name),
                          "may_enrol=true"),
                  200);
    Tournament exam = {reply_text(tournament_create(teacher, "'format': 'knockout'"), "id"),
                       teacher};
    const char *rows = "";
    for (int i = 0; i < count; i++)
        rows = text("%s%s{'name': 'Secret pupil number %d', 'id': 'Secret%d'}", rows, i ? "," : "",
                    i, i);
    expect_status(tournament_act(exam, teacher, "roster", text("'rows': [%s]%s", rows, members)),
                  200);
    expect_status(tournament_act(exam, teacher, "start", ""), 200);
    return exam;
}

WEBHOOK_TEST(webhook_messages, a_large_one_has_its_longest_lists_emptied) {
    Client teacher = sign_up(server, "teacher");
    Receiver receiver = receiver_open(teacher, "tournament.round_started");
    Tournament exam = start_class(teacher, 1000, ", 'public_names': true");
    Reply *message =
        expect_json(receiver_expect(receiver, "tournament.round_started", exam.id), 200,
                    "{'omitted.0': 'entrants', 'data.entrants': [], 'data.round': 1}");
    cr_assert_lt(message->body.size, 20000);
    Reply *whole = tournament_get(exam, "");
    cr_assert_gt(whole->body.size, 20000);
    cr_assert_eq(json_object_size(reply_find(message, "data")), json_object_size(whole->json));
}

WEBHOOK_TEST(webhook_messages, none_has_a_label_or_an_id_of_a_roster) {
    Client teacher = sign_up(server, "teacher");
    const char *events = "tournament.round_started,tournament.finished,match.ended";
    Receiver receiver = receiver_open(teacher, events);
    receiver_add(receiver, the_admin(server), events);
    Tournament exam = start_class(teacher, 2, "");
    const char *game = reply_text(get(teacher, "/v1/matches?tournament=%s", exam.id), "items.0.id");
    expect_status(post(teacher, match_path(game, "adjudicate"), "winner=x"), 200);
    /* The round and the end for both, and the match for the admin. */
    for (int i = 0; i < 5; i++) {
        const char *body = receiver_answer(receiver, "204")->body.data;
        require(strstr(body, "guest-") && !strstr(body, "Secret"), "%s", body);
    }
}

static void expect_found(Server *server, const char *damage, const char *report) {
    Receiver receiver = receiver_open(sign_up(server, "ada"), "");
    invite_ada(sign_up(server, "bob"));
    receiver_answer(receiver, "503\r\nRetry-After: 600");
    expect_named(tamper_and_verify(server, damage), report);
}

WEBHOOK_TEST(webhook_messages, verify_finds_a_lost_delivery) {
    expect_found(server, "DELETE FROM deliveries", "its count of waiting messages differs");
}

WEBHOOK_TEST(webhook_messages, verify_finds_a_message_for_nobody) {
    expect_found(server, "INSERT INTO messages (pk, id, body) VALUES (9, 'msg', '{}')",
                 "it waits for no webhook");
}

WEBHOOK_TEST(webhook_messages, verify_finds_messages_that_would_never_go) {
    expect_found(server, "DELETE FROM work", "its messages would never be sent");
}

WEBHOOK_TEST(webhook_messages, verify_finds_messages_for_the_suspended) {
    expect_found(server, "UPDATE players SET suspended = 1 WHERE name = 'ada'",
                 "its owner is cut off");
}

WEBHOOK_TEST(webhook_messages, verify_finds_a_webhook_of_nobody) {
    expect_found(server, "UPDATE webhooks SET player = 999", "its owner is gone");
}

/* Further organisers, whom a tournament's creator names. */
#include "tests/server/features/webhooks/receiver.h"
#include "tests/support/tables.h"
#include "tests/support/tournaments.h"

#define WITH_BEN "'organisers': ['ben']"

static Tournament as(Client client, Tournament cup) {
    return (Tournament){cup.id, client};
}

static void rename_to(Client client, const char *name) {
    expect_status(request(client, "PATCH", "/v1/me", text("name=%s", name)), 200);
}

static void expect_powerless(Tournament cup, Client client) {
    expect_problem(tournament_change(as(client, cup), "'name': 'Mine'"), 403, "not_the_organiser");
    expect_json(get(client, "/v1/tournaments?organiser=%s", client.name), 200, "{'items': []}");
    expect_json(get(client, "/v1/me/sync"), 200, "{'tournaments': []}");
    Reply *standings = expect_status(get(client, "/v1/tournaments/%s/standings", cup.id), 200);
    require(!reply_find(standings, "items.0.label"), "%s", reply_describe(standings));
}

SERVER_TEST(co_organisers, may_do_all_but_change_the_list) {
    Client ben = sign_up(server, "ben");
    sign_up(server, "cy");
    Tournament cup = tournament_open(server, 4, "'organisers': ['BEN', 'ben']"), his = as(ben, cup);
    expect_json(tournament_get(cup, ""), 200, "{'organisers': ['ben'], 'organiser_ids': ['%s']}",
                reply_text(get(ben, "/v1/me"), "id"));
    expect_problem(tournament_change(his, "'organisers': ['ben', 'cy']"), 403, "not_the_organiser");
    expect_problem(tournament_change(his, "'organisers': [], 'name': 'Mine'"), 403,
                   "not_the_organiser");
    expect_json(tournament_change(his, WITH_BEN ", 'name': 'Ours'"), 200, "{'name': 'Ours'}");
    const char *const steps[][2] = {{"start", ""},
                                    {"pause", ""},
                                    {"resume", ""},
                                    {"withdraw", "'player': 'p4', 'disqualify': true"},
                                    {"reinstate", "'player': 'p4'"}};
    for (int i = 0; i < COUNT_OF(steps); i++)
        expect_status(tournament_act(cup, ben, steps[i][0], steps[i][1]), 200);
    expect_json(post(ben, match_path(tournament_match(cup, 2).id, "adjudicate"), "{'winner': 'x'}"),
                200, "{'result.reason': 'adjudication'}");
    expect_json(get(ben, "/v1/tournaments/%s/standings", cup.id), 200, "{'items.0.label': null}");
    expect_json(get(ben, "/v1/me/sync"), 200, "{'tournaments.0.id': '%s'}", cup.id);
    server_verify(server);
}

SERVER_TEST(co_organisers, are_listed_with_their_own_events) {
    Client ben = sign_up(server, "ben");
    Tournament shared = tournament_open(server, 1, WITH_BEN);
    const char *own = reply_text(tournament_create(ben, ""), "id");
    tournament_open(server, 1, "");
    Tournament latest = tournament_open(server, 0, WITH_BEN);
    expect_json(get(ben, "/v1/tournaments?organiser=ben"), 200,
                "{'items.#': 3, 'items.0.id': '%s', 'items.1.id': '%s', 'items.2.id': '%s'}",
                latest.id, own, shared.id);
    expect_json(get(ben, "/v1/tournaments?organiser=ben&player=p1"), 200,
                "{'items.#': 1, 'items.0.id': '%s'}", shared.id);
}

SERVER_TEST(co_organisers, must_be_people_who_can_be_reached) {
    Client ann = sign_up(server, "ann"), ben = sign_up(server, "ben");
    expect_invalid(tournament_create(ann, "'organisers': ['nobody']"), "organisers");
    expect_invalid(tournament_create(ann, "'organisers': ['computer-1']"), "organisers");
    expect_invalid(
        tournament_create(ann, text("'organisers': [%s'ben']", text_repeat("'ben',", 20))),
        "organisers");
    expect_status(request(ben, "PUT", "/v1/me/blocks/ann", NULL), 204);
    expect_problem(tournament_create(ann, WITH_BEN), 403, "forbidden");
    expect_json(get(ann, "/v1/tournaments"), 200, "{'items': []}");
    expect_json(tournament_create(ann, "'organisers': ['ann']"), 201, "{'organisers': []}");
}

SERVER_TEST(co_organisers, are_known_by_id_and_can_be_taken_off_even_after_the_end) {
    Client ben = sign_up(server, "ben"), cy = sign_up(server, "cy");
    Tournament cup = tournament_start(server, 2, "'organisers': ['ben', 'cy']");
    rename_to(ben, "benjamin");
    expect_powerless(cup, sign_up(server, "ben"));
    tournament_win(cup, 1);
    expect_json(tournament_await_end(cup), 200, "{'organisers': ['benjamin', 'cy']}");
    const char *cursor = reply_text(get(entrant(server, 1), "/v1/me/sync"), "next_cursor");
    expect_problem(tournament_change(cup, "'organisers': [], 'name': 'Late'"), 409,
                   "tournament_over");
    expect_json(tournament_change(cup, "'organisers': ['benjamin']"), 200,
                "{'organisers': ['benjamin']}");
    expect_powerless(cup, cy);
    expect_json(get(entrant(server, 1), "/v1/me/sync?cursor=%s", cursor), 200,
                "{'tournaments.0.organisers': ['benjamin']}");
    for (int time = 0; time < 2; time++)
        expect_json(tournament_act(cup, ben, "step-down", ""), 200, "{'organisers': []}");
    expect_problem(tournament_act(cup, cup.organiser, "step-down", ""), 403, "forbidden");
}

SERVER_TEST(co_organisers, have_no_part_while_a_block_stands) {
    Client ben = sign_up(server, "ben");
    Tournament cup = tournament_open(server, 1, WITH_BEN);
    const char *block = text("/v1/me/blocks/%s", cup.organiser.name);
    expect_status(request(ben, "PUT", block, NULL), 204);
    expect_powerless(cup, ben);
    expect_json(tournament_change(cup, WITH_BEN), 200, "{'organisers': ['ben']}");
    expect_status(request(ben, "DELETE", block, NULL), 204);
    expect_status(tournament_change(as(ben, cup), "'name': 'Ours'"), 200);
}

SERVER_TEST(co_organisers, are_the_authors_of_their_rulings_through_a_rename) {
    Client ben = sign_up(server, "ben");
    Tournament cup = tournament_start(server, 4, WITH_BEN);
    Match won = tournament_win(cup, 1), open = tournament_match(cup, 2);
    expect_json(post(ben, match_path(won.id, "correct"), "{'winner': null}"), 200,
                "{'correction.by': 'ben'}");
    expect_status(tournament_act(cup, ben, "cancel", ""), 200);
    expect_json(get(ben, "/v1/matches/%s", open.id), 200, "{'aborted.by': 'ben'}");
    expect_status(tournament_change(cup, "'organisers': []"), 200);
    const char *cursor = reply_text(get(open.x, "/v1/me/sync"), "next_cursor");
    rename_to(ben, "benjamin");
    expect_json(ndjson_records(get(ben, "/v1/export?changed_after=2")->body.data), 200,
                "{'items.#': 1, 'items.0.correction.by': 'benjamin'}");
    expect_json(get(open.x, "/v1/me/sync?cursor=%s", cursor), 200,
                "{'matches.0.aborted.by': 'benjamin'}");
    expect_json(get(ben, "/v1/matches/%s", won.id), 200, "{'correction.by': 'benjamin'}");
    server_verify(server);
}

SERVER_TEST(co_organisers, keep_an_event_until_the_last_of_them_has_gone) {
    Client ben = sign_up(server, "ben"), cy = sign_up(server, "cy");
    Tournament cup = tournament_open(server, 2, WITH_BEN);
    Tournament paused = tournament_start(server, 4, "'organisers': ['cy']");
    expect_status(tournament_act(paused, cy, "pause", ""), 200);
    expect_status(request(cup.organiser, "DELETE", "/v1/me", NULL), 204);
    expect_status(request(paused.organiser, "DELETE", "/v1/me", NULL), 204);
    expect_json(tournament_get(cup, ""), 200, "{'status': 'open'}");
    expect_json(tournament_get(paused, ""), 200, "{'paused': true}");
    expect_status(request(ben, "DELETE", "/v1/me", NULL), 204);
    expect_json(tournament_get(cup, ""), 200, "{'status': 'cancelled', 'organisers': []}");
    expect_json(tournament_act(paused, cy, "step-down", ""), 200, "{'paused': false}");
}

WEBHOOK_TEST(co_organisers, hear_of_the_event_once_even_if_they_play_in_it) {
    Client player = entrant(server, 1);
    Receiver receiver = receiver_open(player, "tournament.finished");
    for (int plays = 1; plays >= 0; plays--) {
        Tournament cup = tournament_open(server, 2 * plays, "'organisers': ['p1']");
        if (!plays)
            for (int number = 2; number <= 3; number++)
                tournament_act(cup, entrant(server, number), "join", "");
        expect_status(tournament_act(cup, player, "start", ""), 200);
        tournament_win(cup, 2);
        receiver_expect(receiver, "tournament.finished", cup.id);
    }
}

/* Entering a class from its list. */
#include <string.h>

#include "tests/server/features/rosters/class.h"
#include "tests/support/tables.h"

#define CLASS "Name,ID,Email\nZoé (TG),007,z@example.org\n=Li,1,\n=Li,2,\n"

static Reply *grades(Tournament cup) {
    return get(cup.organiser, "/v1/tournaments/%s/standings", cup.id);
}

SERVER_TEST(rosters, make_neutral_accounts_that_only_the_organiser_can_tell) {
    Tournament cup = tournament_open(server, 0, "");
    expect_json(send_list(cup, "dry_run=true", CLASS), 200,
                "{'items.#': 3, 'items.0.token': null, 'items.0.link': null, 'ignored_columns': "
                "['Email']}");
    expect_json(tournament_get(cup, ""), 200, "{'entrants': []}");
    Reply *roster = expect_json(send_list(cup, "", CLASS), 200,
                                "{'items.0.row': 2, 'items.0.label': 'Zoé (TG)', "
                                "'items.0.external_id': '007', 'items.2.status': 'created'}");
    expect_mention(roster, "items.0.player", "guest-");
    expect_mention(
        roster, "items.0.link",
        text("http://%s/#/sign-in/%s/%s", server->address, student(cup, roster, 0).token, cup.id));
    Reply *me = expect_json(get(student(cup, roster, 0), "/v1/me"), 200, "{'name': '%s'}",
                            reply_text(roster, "items.0.player"));
    expect_json(grades(cup), 200, "{'items.0.label': 'Zoé (TG)', 'items.0.player_id': '%s'}",
                reply_text(me, "id"));
    Client others[] = {anonymous(server), student(cup, roster, 1)};
    for (int i = 0; i < 2 * COUNT_OF(others); i++) {
        Reply *seen = expect_status(get(others[i / 2], "/v1/tournaments/%s/standings?format=%s",
                                        cup.id, i % 2 ? "csv" : "json"),
                                    200);
        require(!strstr(seen->body.data, "Zoé"), "%s", reply_describe(seen));
    }
    expect_json(
        csv_records(
            get(cup.organiser, "/v1/tournaments/%s/standings?format=csv", cup.id)->body.data, ','),
        200, "{'items.0.external_id': '\\u0027007', 'items.1.label': '\\u0027=Li'}");
    expect_status(request(cup.organiser, "DELETE", text("/v1/tournaments/%s/roster", cup.id), NULL),
                  204);
    expect_json(grades(cup), 200,
                "{'items.#': 3, 'items.0.label': null, 'items.0.external_id': null}");
}

SERVER_TEST(rosters, derive_free_names_on_request) {
    sign_up(server, "Li");
    Tournament cup = tournament_open(server, 0, "");
    expect_json(send_list(cup, "public_names=true", CLASS), 200,
                "{'items.0.player': 'Zoé TG', 'items.1.player': 'Li 2', 'items.2.player': 'Li 3'}");
}

SERVER_TEST(rosters, sent_again_make_nobody_twice_and_end_no_token) {
    Tournament cup = tournament_open(server, 0, "");
    Reply *first = send_list(cup, "", CLASS);
    expect_status(request(student(cup, first, 1), "PATCH", "/v1/me", "password=long-enough-words"),
                  200);
    Reply *again = expect_json(send_list(cup, "", CLASS "Eve,3,\n"), 200,
                               "{'items.0.status': 'already_entered', 'items.1.token': null, "
                               "'items.3.status': 'created'}");
    expect_same(get(student(cup, first, 0), "/v1/me"), get(student(cup, again, 0), "/v1/me"), "id");
    expect_json(tournament_get(cup, ""), 200, "{'entrants.#': 4}");
}

SERVER_TEST(rosters, enter_only_the_accounts_that_the_organiser_made) {
    sign_up(server, "ada");
    Tournament cup = tournament_open(server, 0, ""), stranger = tournament_open(server, 0, "");
    Tournament final = event_of(cup.organiser, "");
    const char *file = send_list(cup, "format=csv", CLASS)->body.data;
    const char *name = reply_text(csv_records(file, ','), "items.0.player");
    expect_json(tournament_act(final, final.organiser, "join", text("'player': '%s'", name)), 200,
                "{'entrants.#': 1}");
    expect_json(grades(final), 200, "{'items.0.external_id': '007'}");
    expect_json(send_list(final, "", file), 200,
                "{'items.1.status': 'entered', 'items.1.label': '=Li', 'items.1.token': null}");
    expect_json(send_list(stranger, "", file), 200,
                "{'items.0.entered': false, 'items.0.token': null}");
    expect_json(tournament_get(stranger, ""), 200, "{'entrants': []}");
    expect_json(tournament_act(final, final.organiser, "roster", "'rows': [{'player': 'ada'}]"),
                200, "{'items.0.status': 'not_entered'}");
    expect_problem(tournament_act(final, final.organiser, "join", "'player': 'ada'"), 403,
                   "forbidden");
    expect_problem(tournament_act(final, stranger.organiser, "roster", "'rows': ['Eve']"), 403,
                   "not_the_organiser");
}

static const char *list_of(int count) {
    const char *list = "Name,Notes\n";
    for (int i = 0; i < count; i++)
        list = text("%sStudent %d,%0100d\n", list, i, 0);
    return list;
}

SERVER_TEST(rosters, are_all_or_nothing) {
    Tournament cup = tournament_open(server, 0, "");
    expect_json(send_list(cup, "", "Name,player\nEve,\n\nBob,nobody\n"), 422, "{'row': 4}");
    expect_json(send_list(cup, "", list_of(129)), 409, "{'code': 'tournament_full', 'row': 130}");
    expect_problem(send_list(cup, "", text_repeat("Name,ID\n", (1 << 17) + 1)), 413,
                   "body_too_large");
    expect_json(tournament_get(cup, ""), 200, "{'entrants': []}");
    expect_status(tournament_change(cup, "'format': 'knockout'"), 200);
    for (int time = 0; time < 2; time++) {
        Reply *roster = expect_json(send_list(cup, "", list_of(1024)), 200, "{'items.#': 1024}");
        const int edges[] = {0, 63, 64, 1023};
        for (int i = 0; i < COUNT_OF(edges); i++)
            expect_json(get(student(cup, roster, edges[i]), "/v1/me"), 200, "{'id': '%s'}",
                        reply_text(roster, text("items.%d.player_id", edges[i])));
    }
    server_verify(server);
}

PROCESS_TEST(rosters, count_as_registrations_unless_the_sender_may_enrol) {
    Server *server = server_start(
        (ServerOptions){.flags = {"--admin-token", "the-admin-token"}, .rate_limit = true});
    Tournament cup = tournament_open(server, 0, "'format': 'knockout'");
    expect_status(send_list(cup, "", list_of(150)), 200);
    expect_problem(send_list(cup, "", list_of(300)), 429, "rate_limited");
    const char *path = text("/v1/players/%s", cup.organiser.name);
    expect_problem(request(cup.organiser, "PATCH", path, "may_enrol=true"), 403, "forbidden");
    expect_json(
        request(with_token(cup.organiser, "the-admin-token"), "PATCH", path, "may_enrol=true"), 200,
        "{'may_enrol': true}");
    expect_json(send_list(cup, "", list_of(300)), 200, "{'items.#': 300}");
}

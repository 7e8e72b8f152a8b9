/* Reports, from the sender to the moderator who closes them. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

#define ADMIN_TOKEN "the-admin-token"
#define ULTIMATE "'game': 'ultimate'"

static Client start_site(bool has_limits) {
    Server *server = server_start(
        (ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN}, .rate_limit = has_limits});
    return with_token(anonymous(server), ADMIN_TOKEN);
}

static Client add_moderator(Client admin, const char *name) {
    Client moderator = sign_up(admin.server, name);
    expect_status(request(admin, "PATCH", text("/v1/players/%s", name), "moderator=true"), 200);
    return moderator;
}

#define report(sender, ...) post(sender, "/v1/reports", "{%s}", text(__VA_ARGS__))
#define report_id(sender, ...) reply_text(expect_status(report(sender, __VA_ARGS__), 201), "id")

static Reply *close_report(Client moderator, const char *id) {
    return post(moderator, text("/v1/reports/%s/close", id), "{'reason': 'Seen.'}");
}

static void expect_admin_only(Reply *reply) {
    expect_json(reply, 403, "{'code': 'forbidden', 'rule': 'admin_only'}");
}

PROCESS_TEST(reports, wait_in_a_queue_until_a_moderator_closes_them) {
    Client admin = start_site(false), mod = add_moderator(admin, "mo");
    const Server *server = admin.server;
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Match match = match_start(ada, bob, ULTIMATE);
    Tournament cup = {reply_text(tournament_create(bob, "'name': 'Rude cup'"), "id"), bob};

    expect_status(report(anonymous(server), "'player': 'bob', 'reason': 'name'"), 401);
    expect_invalid(report(ada, "'reason': 'name'"), "player");
    expect_invalid(report(ada, "'player': 'bob', 'match': '%s', 'reason': 'name'", match.id),
                   "player");
    expect_invalid(report(ada, "'player': 'bob', 'reason': 'dull'"), "reason");
    expect_invalid(report(ada, "'player': 'ada', 'reason': 'name'"), "player");
    expect_invalid(report(ada, "'player': 'nobody', 'reason': 'name'"), "player");
    expect_invalid(report(ada, "'match': 'none', 'reason': 'name'"), "match");
    expect_invalid(report(ada, "'tournament': 'none', 'reason': 'name'"), "tournament");
    expect_invalid(report(ada, "'player': 'bob', 'reason': 'name', 'text': '\\u001b[2J'"), "text");

    const char *about_bob = "'player': 'BOB', 'reason': 'name', 'text': 'Rude.\\nVery.'";
    Client keyed = with_header(ada, "Idempotency-Key: one");
    Reply *first = expect_json(report(keyed, "%s", about_bob), 201,
                               "{'status': 'open', 'reporter': 'ada', 'player': 'bob', 'match': "
                               "null, 'text': 'Rude.\\nVery.', 'closed': null}");
    const char *id = reply_text(first, "id");
    expect_same(report(ada, "%s", about_bob), first, "");
    expect_same(report(ada, "'player': 'bob', 'reason': 'name'"), first, "");
    expect_problem(report(keyed, "'player': 'bob', 'reason': 'other'"), 422,
                   "idempotency_mismatch");
    const char *of_match = report_id(ada, "'match': '%s', 'reason': 'cheating'", match.id);
    Client guest =
        with_token(ada, reply_text(post(anonymous(server), "/v1/players", "{}"), "token"));
    const char *of_cup = report_id(guest, "'tournament': '%s', 'reason': 'name'", cup.id);

    /* New names hide nothing. */
    expect_status(request(bob, "PATCH", "/v1/me", "name=angel"), 200);
    expect_status(tournament_change(cup, "'name': 'Nice cup'"), 200);
    expect_json(get(mod, "/v1/reports?status=open"), 200,
                "{'items.#': 3, 'items.0.player': 'angel', 'items.0.reported_name': 'bob', "
                "'items.1.match': '%s', 'items.2.tournament_name': 'Nice cup', "
                "'items.2.reported_name': 'Rude cup'}",
                match.id);
    Reply *page = expect_json(get(mod, "/v1/reports?player=angel&limit=2"), 200, "{'items.#': 2}");
    expect_json(get(mod, "/v1/reports?player=angel&cursor=%s", reply_text(page, "next_cursor")),
                200, "{'items.#': 1, 'items.0.id': '%s', 'next_cursor': null}", of_cup);
    expect_json(get(mod, "/v1/reports?player=ada"), 200, "{'items': []}");
    expect_json(get(mod, "/v1/reports?match=none"), 200, "{'items': []}");
    expect_json(get(mod, "/v1/reports?match=%s&status=open", match.id), 200,
                "{'items.#': 1, 'items.0.id': '%s'}", of_match);
    expect_json(get(mod, "/v1/reports?tournament=%s", cup.id), 200,
                "{'items.#': 1, 'items.0.id': '%s'}", of_cup);
    expect_json(get(mod, "/v1/reports/%s", of_match), 200,
                "{'evidence.players.#': 2, 'evidence.players.1.suspended': false, "
                "'evidence.matches.0.id': '%s', 'evidence.tournament': null}",
                match.id);
    expect_json(get(mod, "/v1/reports/%s", of_cup), 200,
                "{'evidence.players.0.name': 'angel', 'evidence.matches': [], "
                "'evidence.tournament.id': '%s'}",
                cup.id);

    expect_problem(get(bob, "/v1/reports"), 403, "forbidden");
    expect_problem(get(ada, "/v1/reports/%s", id), 403, "forbidden");
    expect_problem(close_report(bob, id), 403, "forbidden");
    expect_problem(close_report(mod, "none"), 404, "not_found");
    Reply *closed =
        expect_json(close_report(mod, id), 200,
                    "{'status': 'closed', 'closed.by': 'mo', 'closed.reason': 'Seen.'}");
    expect_same(close_report(admin, id), closed, "");
    expect_json(get(mod, "/v1/reports?status=open"), 200, "{'items.#': 2}");
    cr_assert(strstr(get(admin, "/metrics")->body.data, "\nmorpion_open_reports 2\n"));
    expect_json(get(mod, "/v1/reports?status=closed"), 200, "{'items.#': 1}");
    expect_json(report(keyed, "%s", about_bob), 201,
                "{'id': '%s', 'status': 'closed', 'closed.by': null, 'closed.reason': null}", id);
    expect_json(report(ada, "'player': 'angel', 'reason': 'name'"), 201, "{'status': 'open'}");
    server_verify((Server *)server);
}

PROCESS_TEST(reports, about_a_moderator_are_the_admins) {
    Client admin = start_site(false), mod = add_moderator(admin, "mo");
    Client other = add_moderator(admin, "max");
    Client ada = sign_up(admin.server, "ada"), bob = sign_up(admin.server, "bob");
    Match match = match_start(mod, bob, ULTIMATE);
    Tournament cup = {reply_text(tournament_create(bob, "'organisers': ['mo']"), "id"), bob};
    const char *ids[] = {report_id(ada, "'player': 'mo', 'reason': 'abuse'"),
                         report_id(ada, "'match': '%s', 'reason': 'cheating'", match.id),
                         report_id(ada, "'tournament': '%s', 'reason': 'name'", cup.id)};
    expect_status(tournament_act(cup, mod, "step-down", ""), 200);

    expect_json(get(mod, "/v1/reports"), 200, "{'items': []}");
    expect_json(get(mod, "/v1/reports?player=mo"), 200, "{'items': []}");
    for (int i = 0; i < COUNT_OF(ids); i++) {
        expect_admin_only(get(mod, "/v1/reports/%s", ids[i]));
        expect_admin_only(close_report(mod, ids[i]));
    }
    /* To name one moderator as an organiser does not tie the hands of the others. */
    expect_json(get(other, "/v1/reports"), 200,
                "{'items.0.admin_only': true, 'items.1.admin_only': true, "
                "'items.2.admin_only': false}");
    expect_admin_only(close_report(other, ids[0]));
    expect_admin_only(close_report(other, ids[1]));
    expect_status(close_report(other, ids[2]), 200);
    expect_json(close_report(admin, ids[0]), 200, "{'reporter': 'ada', 'closed.by': null}");
    expect_admin_only(get(mod, "/v1/reports/%s", ids[0]));

    /* Nor does it help to become a moderator afterwards. */
    expect_status(request(admin, "PATCH", "/v1/players/bob", "moderator=true"), 200);
    expect_json(get(bob, "/v1/reports"), 200, "{'items.#': 1, 'items.0.id': '%s'}", ids[0]);
}

/* `loser` resigns with these words. */
static const char *play_and_resign(Client winner, Client loser, bool rated, const char *words) {
    Match match =
        match_start(winner, loser, text(ULTIMATE ", 'rated': %s", rated ? "true" : "false"));
    match_play(match, "e5 d4");
    expect_status(post(loser, match_path(match.id, "resign"), "{%s}", words), 200);
    return match.id;
}

PROCESS_TEST(reports, have_evidence_that_later_games_do_not_push_out) {
    Client admin = start_site(false), mod = add_moderator(admin, "mo");
    Client ada = sign_up(admin.server, "ada"), bob = sign_up(admin.server, "bob");
    Client cy = sign_up(admin.server, "cy");
    const char *shared = play_and_resign(bob, ada, true, "");
    const char *won = play_and_resign(bob, cy, true, "");
    const char *noted = play_and_resign(cy, bob, false, "'cause': 'crash', 'detail': 'Idiot'");
    play_and_resign(bob, cy, false, "");
    play_and_resign(cy, bob, true, "");
    Match running = match_start(bob, ada, ULTIMATE);
    const char *id = report_id(ada, "'player': 'bob', 'reason': 'abuse'");
    Reply *shown = expect_json(
        get(mod, "/v1/reports/%s", id), 200,
        "{'evidence.players.#': 1, 'evidence.matches.#': 4, 'evidence.matches.0.id': '%s', "
        "'evidence.matches.1.id': '%s', 'evidence.matches.2.id': '%s', "
        "'evidence.matches.3.id': '%s'}",
        running.id, shared, won, noted);
    cr_assert(strstr(reply_dump(shown, "evidence.matches.3"), "Idiot"));

    expect_status(match_act(bob, running.id, "resign"), 200);
    for (int i = 0; i < 16; i++)
        expect_status(match_act(bob, match_start(bob, ada, ULTIMATE).id, "abort"), 200);
    expect_json(get(mod, "/v1/reports/%s", id), 200,
                "{'evidence.matches.#': 8, 'evidence.matches.4.id': '%s', "
                "'evidence.matches.5.id': '%s'}",
                running.id, shared);
}

PROCESS_TEST(reports, lose_the_words_and_names_of_a_removed_player) {
    Client admin = start_site(false);
    Client ada = sign_up(admin.server, "ada"), bob = sign_up(admin.server, "bob");
    Client cy = sign_up(admin.server, "cy");
    const char *by_bob = reply_text(tournament_create(bob, "'name': 'Secret words'"), "id");
    const char *by_cy = reply_text(tournament_create(cy, "'name': 'Down with Bob'"), "id");
    const char *first = report_id(ada, "'player': 'bob', 'reason': 'name', 'text': 'Bob is rude'");
    expect_status(request(bob, "PATCH", "/v1/me", "name=robert"), 200);
    report_id(bob, "'player': 'ada', 'reason': 'abuse', 'text': 'I live in Lyon'");
    report_id(ada, "'tournament': '%s', 'reason': 'name'", by_bob);
    report_id(ada, "'tournament': '%s', 'reason': 'name', 'text': 'Poor robert'", by_cy);
    report_id(ada, "'player': 'cy', 'reason': 'other', 'text': 'Bobbing about'");
    expect_status(post(admin, text("/v1/reports/%s/close", first), "reason=Warned+bob"), 200);

    expect_status(request(bob, "DELETE", "/v1/me", NULL), 204);
    expect_json(get(admin, "/v1/reports"), 200,
                "{'items.0.reported_name': null, 'items.0.text': '… is rude', "
                "'items.0.closed.reason': 'Warned …', 'items.1.text': null, "
                "'items.1.status': 'open', 'items.1.reported_name': 'ada', "
                "'items.2.reported_name': null, 'items.3.reported_name': 'Down with …', "
                "'items.3.text': 'Poor …', 'items.4.text': 'Bobbing about'}");
    expect_mention(get(admin, "/v1/reports/%s", first), "evidence.players.0.name", "deleted-");
    server_verify((Server *)admin.server);
}

PROCESS_TEST(reports, cannot_bury_the_queue) {
    Client admin = start_site(true);
    for (int number = 1; number <= 8; number++)
        entrant(admin.server, number);
    Client first = entrant(admin.server, 1);
    for (int i = 0; i < 3; i++)
        report_id(first, "'player': 'p2', 'reason': 'abuse', 'text': '%d'", i);
    expect_mention(expect_status(report(first, "'player': 'p2', 'reason': 'name'"), 429), "detail",
                   "3 reports about this");
    const char *last = NULL;
    for (int i = 3; i < 20; i++)
        last = report_id(first, "'player': 'p%d', 'reason': 'abuse', 'text': '%d'", 2 + i / 3, i);
    expect_mention(expect_status(report(first, "'player': 'p8', 'reason': 'name'"), 429), "detail",
                   "20 reports");
    report_id(first, "'player': 'p2', 'reason': 'abuse', 'text': '0'");
    expect_status(close_report(admin, last), 200);
    report_id(first, "'player': 'p8', 'reason': 'name'");

    /* Further accounts share what is left of their address's 60. */
    for (int i = 0; i < 39; i++)
        report_id(entrant(admin.server, 2 + i / 13),
                  "'player': 'p%d', 'reason': 'name', 'text': '%d'",
                  i % 13 == 12 ? 1 : 5 + i % 13 / 3, i);
    expect_mention(
        expect_status(report(entrant(admin.server, 5), "'player': 'p1', 'reason': 'name'"), 429),
        "detail", "your address");
}

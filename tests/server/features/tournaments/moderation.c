/* Moderators rename and hide tournaments, and the log has all that the admin does to one. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

#define ADMIN_TOKEN "the-admin-token"

typedef struct {
    Server *server;
    Client admin, mod;
} Site;

static Site start_site(void) {
    Server *server = server_start((ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN}});
    Site site = {server, with_token(anonymous(server), ADMIN_TOKEN), sign_up(server, "mo")};
    expect_status(request(site.admin, "PATCH", "/v1/players/mo", "moderator=true"), 200);
    return site;
}

static Reply *change(Client client, Tournament cup, const char *members) {
    return tournament_change((Tournament){cup.id, client}, members);
}

/* One member of each act on a tournament, oldest first, and each followed by a space. */
static const char *logged(Site site, const char *member) {
    Reply *log = expect_status(get(site.admin, "/v1/moderation/log"), 200);
    const char *words = "";
    for (int i = reply_number(log, "items.#") - 1; i >= 0; i--)
        if (json_is_string(reply_find(log, text("items.%d.tournament", i))))
            words = text("%s%s ", words, reply_text(log, text("items.%d.%s", i, member)));
    return words;
}

PROCESS_TEST(tournament_moderation, a_moderator_changes_the_title_and_nothing_else) {
    Site site = start_site();
    Tournament cup = tournament_start(site.server, 2, "'name': 'Rude'");
    const char *results = text("/v1/tournaments/%s/standings?format=html", cup.id);
    expect_json(tournament_change(cup, "'name': 'Ruder'"), 200, "{'name_locked': false}");
    expect_problem(change(entrant(site.server, 1), cup, "'name': 'Mine'"), 403,
                   "not_the_organiser");
    expect_problem(change(site.mod, cup, "'name': 'Cup', 'games_at_once': 1"), 403,
                   "not_the_organiser");
    expect_problem(change(site.mod, cup, "'organisers': ['mo']"), 403, "not_the_organiser");
    expect_problem(tournament_act(cup, site.mod, "cancel", ""), 403, "not_the_organiser");
    expect_problem(get(site.mod, "/v1/tournaments/%s/roster", cup.id), 403, "not_the_organiser");
    expect_invalid(change(site.mod, cup, "'name': 'Cup', 'reason': 'a\\nb'"), "reason");

    expect_json(change(site.mod, cup, "'name': 'Cup', 'reason': 'Rude.'"), 200,
                "{'name': 'Cup', 'name_locked': true, 'hidden': false}");
    expect_json(
        get(site.mod, "/v1/moderation/log"), 200,
        "{'items.0.action': 'rename_tournament', 'items.0.by': 'mo', 'items.0.player': '%s',"
        " 'items.0.detail': 'Ruder', 'items.0.reason': 'Rude.'}",
        cup.organiser.name);
    expect_problem(tournament_change(cup, "'name': 'Ruder!', 'games_at_once': 3"), 403,
                   "forbidden");
    expect_json(tournament_change(cup, "'name': 'Cup', 'games_at_once': 2"), 200,
                "{'games_at_once': 2}");

    /* After the end, those who keep a copy must hear of it too. */
    tournament_win(cup, 1);
    tournament_await_end(cup);
    Client p1 = entrant(site.server, 1);
    const char *cursor = reply_text(get(p1, "/v1/me/sync"), "next_cursor");
    Client cached =
        with_header(anonymous(site.server),
                    text("If-None-Match: %s", reply_header(get(p1, "%s", results), "ETag")));
    expect_problem(change(site.admin, cup, "'name': 'No', 'games_at_once': 1"), 409,
                   "tournament_over");
    expect_status(get(cached, "%s", results), 304);
    for (int twice = 0; twice < 2; twice++)
        expect_json(change(site.mod, cup, "'name': 'Spring final'"), 200, "{'winners': ['p1']}");
    cr_assert(strstr(expect_status(get(cached, "%s", results), 200)->body.data, "Spring final"));
    expect_json(get(p1, "/v1/me/sync?cursor=%s", cursor), 200,
                "{'tournaments.0.name': 'Spring final'}");
    cr_assert_str_eq(logged(site, "detail"), "Ruder Cup ");
}

PROCESS_TEST(tournament_moderation, no_moderator_judges_their_own_or_anothers) {
    Site site = start_site();
    Client other = sign_up(site.server, "max");
    expect_status(request(site.admin, "PATCH", "/v1/players/max", "moderator=true"), 200);
    Tournament own = {reply_text(tournament_create(site.mod, ""), "id"), site.mod};
    expect_json(tournament_change(own, "'name': 'Mine'"), 200, "{'name_locked': false}");
    expect_json(change(other, own, "'hidden': true"), 403, "{'rule': 'admin_only'}");
    expect_status(change(site.admin, own, "'name': 'Cup', 'hidden': true"), 200);
    expect_json(tournament_change(own, "'hidden': false"), 403, "{'rule': 'admin_only'}");
    expect_problem(tournament_change(own, "'name': 'Mine'"), 403, "forbidden");

    /* To name the moderators as organisers does not keep them from hiding it. */
    Tournament cup = tournament_open(site.server, 0, "'organisers': ['mo']");
    expect_status(change(site.mod, cup, "'hidden': true"), 200);
    expect_json(change(site.mod, cup, "'hidden': false"), 403, "{'rule': 'admin_only'}");
    expect_status(change(other, cup, "'hidden': false"), 200);
    cr_assert_str_eq(logged(site, "action"),
                     "rename_tournament hide_tournament hide_tournament show_tournament ");
}

static void expect_unknown_to(Client stranger, Tournament cup) {
    const char *parts[] = {"", "/rounds", "/standings?format=html", "/entry", "/events"};
    for (int i = 0; i < COUNT_OF(parts); i++)
        expect_problem(get(stranger, "/v1/tournaments/%s%s", cup.id, parts[i]), 404, "not_found");
    const char *queries[] = {"", "player=p1", "invited=guest1",
                             text("organiser=%s", cup.organiser.name)};
    for (int i = 0; i < COUNT_OF(queries); i++)
        expect_json(get(stranger, "/v1/tournaments?%s", queries[i]), 200, "{'items': []}");
    expect_problem(get(stranger, "/v1/tournaments?hidden=true"), 403, "forbidden");
}

PROCESS_TEST(tournament_moderation, a_hidden_one_goes_on_for_those_who_are_in_it) {
    Site site = start_site();
    Client guest = sign_up(site.server, "guest1"), nobody = anonymous(site.server);
    for (int number = 1; number <= 3; number++)
        entrant(site.server, number);
    Tournament cup = tournament_open(site.server, 3, "'invited': ['p1', 'p2', 'p3', 'guest1']");
    Client p1 = entrant(site.server, 1), p3 = entrant(site.server, 3);
    const char *stream = text("/v1/tournaments/%s/events", cup.id);
    Events outside = events_open(nobody, stream), inside = events_open(p1, stream);
    await_value(site.server, "/v1/tournaments?invited=guest1", "items.#", "1");
    const char *cursor = reply_text(
        expect_json(get(guest, "/v1/me/sync"), 200, "{'tournaments.#': 1}"), "next_cursor");

    expect_problem(tournament_change(cup, "'hidden': true"), 403, "forbidden");
    expect_json(change(site.mod, cup, "'hidden': true"), 200, "{'hidden': true}");
    request_await_text(inside.reply, "\"hidden\":true");
    request_await(outside.reply);
    cr_assert(!strstr(outside.reply->body.data, "\"hidden\":true"));
    expect_unknown_to(nobody, cup);
    expect_unknown_to(guest, cup);
    expect_problem(tournament_act(cup, guest, "join", ""), 404, "not_found");
    expect_invalid(post(guest, "/v1/reports", "tournament=%s&reason=name", cup.id), "tournament");
    expect_json(get(guest, "/v1/me/sync"), 200, "{'tournaments': []}");
    expect_json(get(site.mod, "/v1/tournaments"), 200, "{'items': []}");
    expect_json(get(site.mod, "/v1/tournaments?hidden=true"), 200, "{'items.0.id': '%s'}", cup.id);
    expect_json(get(p1, "/v1/tournaments?player=p1"), 200, "{'items.0.id': '%s'}", cup.id);
    expect_problem(tournament_change(cup, "'hidden': false"), 403, "forbidden");
    expect_problem(tournament_change(cup, "'organisers': ['guest1']"), 403, "forbidden");

    expect_json(tournament_act(cup, p3, "withdraw", ""), 200, "{'entrants': ['p1', 'p2']}");
    expect_unknown_to(p3, cup);
    cr_assert(strstr(get(p1, "/v1/me/export")->body.data, "\"Cup\""));
    cr_assert(!strstr(expect_status(get(p3, "/v1/me/export"), 200)->body.data, "\"Cup\""));
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    const char *game =
        reply_text(get(p1, "/v1/tournaments/%s/rounds", cup.id), "items.0.pairings.0.matches.0");
    expect_status(match_act(entrant(site.server, 2), game, "resign"), 200);
    request_await_text(inside.reply, "\"winners\":[\"p1\"]");
    request_cancel(inside.reply);
    expect_status(get(nobody, "/v1/matches/%s", game), 200);
    expect_json(get(guest, "/v1/me/sync?cursor=%s", cursor), 200, "{'tournaments': []}");

    expect_status(change(site.mod, cup, "'hidden': false"), 200);
    expect_json(get(nobody, "/v1/tournaments"), 200, "{'items.0.winners': ['p1']}");
    expect_json(get(guest, "/v1/me/sync?cursor=%s", cursor), 200, "{'tournaments.#': 1}");
    server_verify(site.server);
}

PROCESS_TEST(tournament_moderation, the_log_has_each_change_by_the_admin_once) {
    Site site = start_site();
    Tournament cup = tournament_open(site.server, 5, "'format': 'swiss', 'rounds': 3");
    expect_status(tournament_change(cup, "'games_at_once': 9"), 200);
    const char *changes[] = {"'games_at_once': 8", "'invited': ['p1']", "'organisers': ['p5']"};
    for (int i = 0; i < 2 * COUNT_OF(changes); i++)
        expect_status(change(site.admin, cup, changes[i / 2]), 200);
    const char *const steps[][2] = {{"withdraw", "'player': 'p5'"},
                                    {"join", "'player': 'p5'"},
                                    {"bye", "'player': 'p5', 'round': 1"},
                                    {"start", ""},
                                    {"pause", ""},
                                    {"resume", ""},
                                    {"withdraw", "'player': 'p5', 'disqualify': true"},
                                    {"reinstate", "'player': 'p5'"}};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        expect_status(tournament_act(cup, site.admin, steps[i][0], steps[i][1]), 200);
        tournament_act(cup, site.admin, steps[i][0], steps[i][1]);
    }
    expect_json(get(site.admin, "/v1/moderation/log?player=p5"), 200, "{'items.#': 5}");
    const char *game = tournament_match(cup, 1).id;
    for (int twice = 0; twice < 2; twice++) {
        expect_status(post(site.admin, match_path(game, "adjudicate"), "winner=o"), 200);
        expect_status(post(site.admin, match_path(game, "correct"), "winner=x&note=Oops"), 200);
    }
    expect_json(get(site.admin, "/v1/moderation/log"), 200,
                "{'items.0.action': 'run_tournament', 'items.0.by': null, 'items.0.match': '%s', "
                "'items.0.reason': null}",
                game);
    for (int twice = 0; twice < 2; twice++)
        expect_status(tournament_act(cup, site.admin, "cancel", ""), 200);
    cr_assert_str_eq(logged(site, "detail"),
                     "change change change withdraw enter bye start pause resume disqualify "
                     "reinstate adjudicate correct cancel ");
}

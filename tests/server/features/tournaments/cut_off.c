/* Entrants who want no part, and entrants and organisers who are suspended or have gone. */
#include <string.h>

#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

#define ADMIN_TOKEN "an-admin-token-for-tests"
#define CUT_OFF_TEST(name)                                                                         \
    SCOPED_TEST(tournament_cut_off, name, Server *server,                                          \
                server_start_shifted((ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN}}))
#define SWISS "'format': 'swiss', 'rounds': 3"

static Client admin(const Server *server) {
    return with_token(anonymous(server), ADMIN_TOKEN);
}

static void set_suspended(Client player, bool suspended) {
    expect_status(request(admin(player.server), "PATCH", text("/v1/players/%s", player.name),
                          suspended ? "suspended=true" : "suspended=false"),
                  200);
}

static void suspend(Client player) {
    set_suspended(player, true);
}

static void remove_account(Client player) {
    expect_status(request(player, "DELETE", "/v1/me", NULL), 204);
}

static void sign_out(Client player) {
    expect_status(request(player, "DELETE", "/v1/tokens/current", NULL), 204);
}

static void (*const WAYS_TO_GO[])(Client) = {suspend, remove_account, sign_out};

static void block(Client player, Client other) {
    expect_status(request(player, "PUT", text("/v1/me/blocks/%s", other.name), NULL), 204);
}

static Reply *enter(Tournament cup, Client by, Client player) {
    return tournament_act(cup, by, "join", text("'player': '%s'", player.name));
}

static Reply *send_list(Tournament cup) {
    return tournament_act(cup, cup.organiser, "roster",
                          "'rows': [{'name': 'Ada Secret', 'id': 'X-77'}]");
}

static Client enrol(Tournament cup) {
    Reply *roster = expect_status(send_list(cup), 200);
    return (Client){cup.organiser.server, reply_text(roster, "items.0.player"),
                    reply_text(roster, "items.0.token")};
}

CUT_OFF_TEST(lifting_a_disqualification_enters_nobody) {
    Tournament cup = tournament_open(server, 3, "");
    Client leaver = entrant(server, 3);
    expect_status(tournament_act(cup, leaver, "withdraw", ""), 200);
    block(leaver, cup.organiser);
    tournament_disqualify_entrant(cup, 3);
    expect_problem(tournament_act(cup, leaver, "join", ""), 403, "disqualified");
    expect_json(enter(cup, cup.organiser, leaver), 200, "{'entrants': ['p1', 'p2']}");
    expect_problem(enter(cup, cup.organiser, leaver), 403, "forbidden");
    expect_problem(enter(cup, admin(server), leaver), 403, "forbidden");
    expect_json(tournament_act(cup, leaver, "join", ""), 200, "{'entrants.#': 3}");
}

CUT_OFF_TEST(a_pupil_who_withdrew_is_not_entered_again_even_after_the_start) {
    Tournament cup = tournament_open(server, 2, SWISS);
    Client pupil = enrol(cup);
    expect_status(
        tournament_act(cup, cup.organiser, "withdraw", text("'player': '%s'", pupil.name)), 200);
    expect_json(enter(cup, cup.organiser, pupil), 200, "{'entrants.#': 3}");
    expect_status(tournament_act(cup, pupil, "withdraw", ""), 200);
    expect_problem(enter(cup, cup.organiser, pupil), 403, "forbidden");
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    expect_json(send_list(cup), 200, "{'items.0.status': 'withdrawn'}");
    expect_problem(enter(cup, cup.organiser, pupil), 403, "forbidden");
    expect_json(get(pupil, "/v1/tournaments?player=%s", pupil.name), 200, "{'items': []}");
    expect_json(tournament_act(cup, pupil, "join", ""), 200, "{'entrants.#': 3}");
    server_verify(server);
}

CUT_OFF_TEST(a_pupil_who_is_suspended_or_blocks_the_organiser_is_out_of_reach) {
    Tournament first = tournament_open(server, 0, "");
    Tournament second = {reply_text(tournament_create(first.organiser, ""), "id"), first.organiser};
    Client pupil = enrol(first);
    const char *row = text("'rows': [{'player': '%s'}]", pupil.name);
    suspend(pupil);
    expect_problem(enter(second, second.organiser, pupil), 403, "forbidden");
    set_suspended(pupil, false);
    block(pupil, first.organiser);
    expect_problem(enter(second, second.organiser, pupil), 403, "forbidden");
    expect_json(tournament_act(second, second.organiser, "roster", row), 200,
                "{'items.0.status': 'not_entered'}");
    expect_json(send_list(first), 200, "{'items.0.token': null}");
    expect_json(tournament_get(second, ""), 200, "{'entrants': []}");
}

static void expect_invitations(const Server *server, int number, int count) {
    await_value(server, text("/v1/tournaments?invited=p%d", number), "items.#", text("%d", count));
}

CUT_OFF_TEST(an_invitation_ends_with_a_block_a_withdrawal_or_its_sender) {
    for (int number = 1; number <= 3; number++)
        entrant(server, number);
    Tournament cup = tournament_open(
        server, 1, text("'invited': ['p1', 'p2', 'p3'], 'starts_at': '%s'", date_in(DAY_S)));
    for (int number = 1; number <= 3; number++)
        expect_invitations(server, number, 1);
    expect_status(tournament_act(cup, entrant(server, 1), "withdraw", ""), 200);
    expect_invitations(server, 1, 0);
    block(entrant(server, 2), cup.organiser);
    expect_invitations(server, 2, 0);
    suspend(cup.organiser);
    expect_invitations(server, 3, 0);
}

CUT_OFF_TEST(a_paused_event_runs_on_when_its_organiser_goes) {
    for (int way = 0; way < COUNT_OF(WAYS_TO_GO); way++) {
        Tournament cup = tournament_start(server, 4, "");
        expect_status(tournament_act(cup, cup.organiser, "pause", ""), 200);
        tournament_favourites_win(cup, 1);
        WAYS_TO_GO[way](cup.organiser);
        expect_json(tournament_await_round(cup, 2), 200, "{'paused': false, 'status': 'running'}");
    }
    server_verify(server);
}

CUT_OFF_TEST(an_event_that_nobody_could_start_is_cancelled) {
    for (int way = 0; way < COUNT_OF(WAYS_TO_GO); way++) {
        Tournament cup = tournament_open(server, 2, "");
        WAYS_TO_GO[way](cup.organiser);
        tournament_await(cup, "status", "'cancelled'");
    }
    Tournament scheduled = tournament_open(server, 2, text("'starts_at': '%s'", date_in(HOUR_S)));
    suspend(scheduled.organiser);
    time_pass(server, HOUR_S);
    tournament_await_round(scheduled, 1);
}

CUT_OFF_TEST(an_event_without_an_organiser_waits_a_day_for_its_entrants) {
    Tournament cups[2];
    for (int i = 0; i < COUNT_OF(cups); i++) {
        cups[i] = tournament_start(server, 4, "'round_delay_ms': 3600000");
        tournament_favourites_win(cups[i], 1);
    }
    remove_account(cups[1].organiser);
    server_kill(server);
    time_pass(server, 2 * DAY_S);
    server_restart(server);
    tournament_await(cups[1], "waiting_for", "'entrants'");
    sign_up(server, "anybody"); /* by its answer, the writer has looked once */
    time_pass(server, DAY_S + MINUTE_S);
    tournament_await_round(cups[1], 2);
    expect_json(tournament_get(cups[0], ""), 200, "{'round': 1, 'waiting_for': 'entrants'}");
}

CUT_OFF_TEST(a_swiss_passes_over_a_suspended_entrant_until_they_are_back) {
    Tournament cup = tournament_open(server, 5, SWISS);
    suspend(entrant(server, 2));
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    expect_json(get(cup.organiser, "/v1/matches?player=p2"), 200, "{'items': []}");
    expect_json(tournament_get(cup, "rounds"), 200,
                "{'items.0.pairings.#': 2, 'items.0.byes': []}");
    set_suspended(entrant(server, 2), false);
    tournament_favourites_win(cup, 1);
    tournament_await_round(cup, 2);
    expect_json(tournament_get(cup, "rounds"), 200,
                "{'items.1.pairings.#': 2, 'items.1.byes.#': 1}");
    server_verify(server);
}

CUT_OFF_TEST(a_suspended_entrant_plays_on_and_then_forfeits_each_new_game_at_once) {
    Tournament cup = tournament_start(server, 2, "'rated': true, 'games_per_pairing': 2");
    Match first = tournament_match(cup, 1);
    suspend(first.o);
    expect_json(match_act(first.x, first.id, "resign"), 200, "{'rated': true}");
    tournament_await_end(cup);
    expect_json(get(first.x, "/v1/matches?tournament=%s", cup.id), 200,
                "{'items.0.rated': false, 'items.0.result': {'winner': 'o', 'reason': 'forfeit'}}");
    server_verify(server);
}

CUT_OFF_TEST(a_ladder_does_not_pair_one_who_was_present_until_their_suspension) {
    Tournament cup =
        tournament_open(server, 3, text("'format': 'ladder', 'ends_at': '%s'", date_in(DAY_S)));
    for (int number = 1; number <= 3; number++)
        entrant_attend(server, number);
    suspend(entrant(server, 1));
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    tournament_match(cup, 3);
    expect_json(get(cup.organiser, "/v1/matches?player=p1"), 200, "{'items': []}");
}

CUT_OFF_TEST(the_stream_ends_for_whoever_is_cut_off) {
    Tournament cup = tournament_open(server, 0, "");
    for (int way = 0; way < COUNT_OF(WAYS_TO_GO); way++) {
        Client watcher = entrant(server, way + 1);
        Events events = events_open(watcher, text("/v1/tournaments/%s/events", cup.id));
        events_next(&events);
        WAYS_TO_GO[way](watcher);
        expect_status(tournament_change(cup, text("'name': 'Secret %d'", way)), 200);
        request_await(events.reply);
        cr_assert_null(strstr(events.reply->body.data, text("Secret %d", way)));
    }
}

static void expect_no_label(const Reply *reply) {
    cr_assert(reply->body.size && !strstr(reply->body.data, "Secret") &&
                  !strstr(reply->body.data, "X-77"),
              "%s", reply_describe(reply));
}

CUT_OFF_TEST(labels_and_ids_reach_only_the_organiser_even_after_a_removal) {
    Tournament cup = tournament_open(server, 2, "");
    Client pupil = enrol(cup), readers[] = {anonymous(server), entrant(server, 1), pupil};
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    const char *const parts[] = {"", "/rounds", "/standings", "/standings?format=csv",
                                 "/standings?limit=5"};
    for (int part = 0; part < COUNT_OF(parts); part++) {
        /* The organiser's view is made first, and is then in the cache. */
        expect_status(get(cup.organiser, "/v1/tournaments/%s%s", cup.id, parts[part]), 200);
        for (int i = 0; i < COUNT_OF(readers); i++)
            expect_no_label(
                expect_status(get(readers[i], "/v1/tournaments/%s%s", cup.id, parts[part]), 200));
    }
    expect_no_label(
        events_open(cup.organiser, text("/v1/tournaments/%s/events?boards=2", cup.id)).reply);
    remove_account(pupil);
    cr_assert(
        strstr(get(cup.organiser, "/v1/tournaments/%s/standings", cup.id)->body.data, "X-77"));
    expect_no_label(tournament_get(cup, "standings"));
    expect_status(request(cup.organiser, "DELETE", text("/v1/tournaments/%s/roster", cup.id), NULL),
                  204);
    expect_no_label(get(cup.organiser, "/v1/tournaments/%s/standings", cup.id));
}

/* Giving up a seat, and what an aborted match says of its end. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

#define TEAMS "'game': 'ultimate', 'side': 'x', 'team_size': 2"

static const char *create(Client creator, const char *settings) {
    return reply_text(expect_json(match_create(creator, settings), 201, "{'aborted': null}"), "id");
}

static void expect_aborted(const Server *server, const char *id, const char *reason,
                           const char *by) {
    expect_json(get(anonymous(server), "/v1/matches/%s", id), 200,
                "{'status': 'aborted', 'aborted.reason': '%s', 'aborted.by': %s}", reason,
                by ? text("'%s'", by) : "null");
}

SERVER_TEST(leaving, frees_a_seat_for_another_side_or_another_player) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob"), eve = sign_up(server, "eve");
    const char *id = create(ada, TEAMS);
    post(bob, match_path(id, "join"), "side=x");
    post(eve, match_path(id, "join"), "side=o");
    Events own = events_open(bob, "/v1/me/events");
    events_next_match(&own);
    for (int repeat = 0; repeat < 2; repeat++)
        expect_json(match_act(bob, id, "leave"), 200,
                    "{'status': 'waiting', 'version': 4, 'you': null, 'players': {'x': ['ada'], "
                    "'o': ['eve']}}");
    expect_json(events_next_match(&own), 200, "{'version': 4, 'you': null}");
    expect_json(get(bob, "/v1/matches?player=bob"), 200, "{'items': []}");
    expect_problem(match_act(sign_up(server, "stranger"), id, "leave"), 403, "not_a_player");

    expect_json(match_act(ada, id, "leave"), 200, "{'creator': 'ada', 'players.x': []}");
    server_restart(server);
    expect_json(get(bob, "/v1/matches?open=true"), 200,
                "{'items.0.players': {'x': [], 'o': ['eve']}}");
    post(bob, match_path(id, "join"), "side=o");
    match_act(entrant(server, 1), id, "join");
    expect_json(match_act(entrant(server, 2), id, "join"), 200,
                "{'status': 'active', 'players': {'x': ['p1', 'p2'], 'o': ['eve', 'bob']}}");
    expect_problem(match_act(bob, id, "leave"), 409, "already_started");
    expect_problem(match_act(ada, id, "abort"), 403, "not_a_player");
    match_act(bob, id, "resign");
    expect_json(get(ada, "/v1/me"), 200, "{'scores.ultimate.played': 0}");
    server_verify(server);
}

SERVER_TEST(leaving, an_invited_teammate_opens_the_place_and_an_invited_opponent_declines) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *teams = create(ada, TEAMS ", 'teammates': ['bob']");
    expect_json(match_act(bob, teams, "leave"), 200, "{'status': 'waiting', 'invited': []}");
    expect_json(post(sign_up(server, "eve"), match_path(teams, "join"), "side=x"), 200,
                "{'you': 'x'}");
    const char *private = create(ada, "'game': 'ultimate', 'opponent': 'bob'");
    match_act(bob, private, "leave");
    expect_aborted(server, private, "declined", "bob");
    expect_problem(match_act(ada, private, "leave"), 409, "match_over");
    server_verify(server);
}

SERVER_TEST(leaving, the_last_one_aborts_it_whoever_is_invited_and_whatever_computer_waits) {
    Client ada = sign_up(server, "ada");
    sign_up(server, "bob");
    const char *settings[] = {"'game': 'tempest'", TEAMS ", 'teammates': ['bob']",
                              TEAMS ", 'computer': 1"};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        const char *id = create(ada, settings[i]);
        for (int repeat = 0; repeat < 2; repeat++)
            expect_json(match_act(ada, id, "leave"), 200, "{'version': 2}");
        expect_aborted(server, id, "player_left", "ada");
    }
    server_verify(server);
}

PROCESS_TEST(leaving, every_way_to_an_abort_gives_its_reason) {
    Server *server = server_start_shifted((ServerOptions){.flags = {"--admin-token", "secret"}});
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob"), eve = sign_up(server, "eve");
    const char *declined = create(ada, "'game': 'ultimate', 'opponent': 'bob'"),
               *expired = create(ada, TEAMS);
    const char *cancelled = match_start(ada, bob, "'game': 'ultimate'").id,
               *deserted = create(eve, TEAMS);
    expect_invalid(post(bob, match_path(declined, "abort"), "note=two%%0Alines"), "note");
    expect_invalid(post(bob, match_path(declined, "abort"), "note=%s", text_repeat("é", 201)),
                   "note");
    expect_status(post(bob, match_path(declined, "abort"), "{'note': ' <b>Only timed</b> '}"), 200);
    expect_status(post(bob, match_path(declined, "abort"), "note=Again"), 200);
    expect_json(post(ada, match_path(cancelled, "abort"), "note="), 200, "{'aborted.note': null}");
    request(eve, "DELETE", "/v1/me", NULL);
    Tournament cups[] = {tournament_start(server, 2, ""), tournament_start(server, 2, "")};
    const char *games[] = {tournament_match(cups[0], 1).id, tournament_match(cups[1], 1).id};
    tournament_act(cups[0], cups[0].organiser, "cancel", "");
    tournament_act(cups[1], with_token(ada, "secret"), "cancel", "");
    time_pass(server, DAY_S + 1);
    await_value(server, text("/v1/matches/%s", expired), "status", "'aborted'");
    for (int from_disk = 0; from_disk < 2; from_disk++, server_restart(server)) {
        expect_json(
            get(ada, "/v1/matches/%s", declined), 200,
            "{'aborted': {'reason': 'declined', 'by': 'bob', 'note': '<b>Only timed</b>'}}");
        expect_aborted(server, cancelled, "cancelled", "ada");
        expect_aborted(server, expired, "expired", NULL);
        expect_aborted(server, deserted, "player_left",
                       reply_text(get(ada, "/v1/matches/%s", deserted), "creator"));
        expect_aborted(server, games[0], "tournament_cancelled", cups[0].organiser.name);
        expect_aborted(server, games[1], "tournament_cancelled", NULL);
    }
    /* As a migration leaves them. */
    server_stop(server);
    run_sql(server->db, "UPDATE matches SET abort_reason = 0");
    server_restart(server);
    expect_aborted(server, cancelled, "unknown", "ada");
}

static Reply *seek(Client client, bool rated) {
    return post(client, "/v1/matchmaking", "game=ultimate&rated=%s", rated ? "true" : "false");
}

PROCESS_TEST(leaving, ten_aborted_rated_pairings_close_rated_matchmaking_for_an_hour) {
    Server *server = server_start_shifted((ServerOptions){.rate_limit = true});
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    for (int i = 0; i < 10; i++) {
        /* Neither one that has not begun counts, nor an unrated one. */
        match_act(ada, reply_text(expect_status(seek(ada, true), 201), "id"), "abort");
        for (int rated = 0; rated < 2; rated++) {
            expect_status(seek(bob, rated), 201);
            match_act(ada, reply_text(expect_status(seek(ada, rated), 200), "id"), "abort");
        }
    }
    expect_status(seek(bob, true), 201);
    expect_mention(expect_problem(seek(ada, true), 429, "rate_limited"), "detail", "aborted 10");
    expect_status(seek(ada, false), 201);
    expect_status(match_create(ada, "'game': 'ultimate', 'rated': true"), 201);
    time_pass(server, HOUR_S);
    cr_assert_lt(seek(ada, true)->status, 300);
}

SERVER_TEST(leaving, an_aborted_match_as_text_keeps_its_line_and_adds_the_reason) {
    Client ada = sign_up(server, "ada");
    const char *id = reply_text(match_create(ada, "'game': 'ultimate'"), "id");
    expect_status(match_act(ada, id, "abort"), 200);
    Reply *drawn = get(ada, "/v1/matches/%s?format=text", id);
    require(strstr(drawn->body.data, "\nThe match was aborted.\nReason: cancelled.\n"), "%s",
            reply_describe(drawn));
}

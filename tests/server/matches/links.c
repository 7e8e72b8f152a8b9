/* A match whose id is the invitation: unlisted, waiting for longer, and started by its creator. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/waiting.h"

#define ULTIMATE "'game': 'ultimate'"
#define CONFIRMED ULTIMATE ", 'side': 'x', 'host_confirms': true"

static const char *create(Client creator, const char *settings) {
    return reply_text(expect_status(match_create(creator, settings), 201), "id");
}

static bool lists(Client viewer, const char *query, const char *id) {
    return strstr(expect_status(get(viewer, "/v1/matches?%s", query), 200)->body.data, id);
}

SERVER_TEST(links, an_unlisted_match_is_in_its_players_lists_alone_until_it_begins) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob"), cy = sign_up(server, "cy");
    const char *listed = create(ada, ULTIMATE);
    const char *id =
        create(ada, ULTIMATE ", 'listed': false, 'team_size': 2, 'teammates': ['bob']");
    const char *const queries[] = {"",           "open=true",   "status=waiting",
                                   "player=ada", "invited=bob", "computer=false"};
    for (int i = 0; i < COUNT_OF(queries); i++) {
        cr_expect(lists(ada, queries[i], id) && lists(bob, queries[i], id), "%s", queries[i]);
        cr_expect(!lists(cy, queries[i], id) && !lists(anonymous(server), queries[i], id), "%s",
                  queries[i]);
    }
    cr_expect(lists(cy, "limit=1", listed), "it takes no place in a stranger's page");
    server_restart(server);
    expect_json(match_act(cy, id, "join"), 200, "{'listed': false, 'status': 'waiting'}");
    cr_expect(lists(cy, "", id));
    expect_status(match_act(cy, id, "leave"), 200);
    cr_expect_not(lists(cy, "", id));
    expect_status(match_act(bob, id, "join"), 200);
    expect_status(match_act(cy, id, "join"), 200);
    expect_json(match_act(sign_up(server, "di"), id, "join"), 200, "{'status': 'active'}");
    cr_expect(lists(anonymous(server), "status=active", id));
    expect_json(get(ada, "/v1/matches/%s", listed), 200,
                "{'listed': true, 'host_confirms': false}");
}

SCOPED_TEST(links, no_clock_runs_until_the_creator_has_come_back, Server *server,
            server_start_in_shifted_time()) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *id = create(ada, CONFIRMED ", 'clock': {'per_move_ms': 600000}");
    expect_json(match_act(ada, id, "join"), 200, "{'version': 1}");
    const char *full =
        "{'status': 'waiting', 'version': 2, 'players': {'x': ['ada'], 'o': ['bob']},"
        " 'to_move': [], 'clock.deadline_at': null, 'host_confirms': true}";
    expect_json(match_act(bob, id, "join"), 200, "%s", full);
    expect_json(match_act(bob, id, "join"), 200, "%s", full);
    expect_problem(match_act(sign_up(server, "cy"), id, "join"), 409, "match_full");
    expect_problem(match_move(ada, id, "e5", 0), 409, "not_started");
    cr_expect_not(lists(bob, "open=true", id));
    server_verify(server);
    server_restart(server);
    time_pass(server, HOUR_S);
    const char *begun =
        "{'status': 'active', 'version': 3, 'to_move': ['ada'], 'expires_at': null}";
    expect_json(match_act(ada, id, "join"), 200, "%s", begun);
    expect_json(match_act(ada, id, "join"), 200, "%s", begun);
    expect_status(match_move(ada, id, "e5", 0), 200);
    server_verify(server);
}

SERVER_TEST(links, a_creator_who_sits_down_last_or_has_left_is_not_waited_for) {
    Client ada = sign_up(server, "ada"), others[4];
    for (int i = 0; i < COUNT_OF(others); i++)
        others[i] = sign_up(server, text("friend%d", i));
    const Client last[] = {ada, others[3]};
    for (int i = 0; i < COUNT_OF(last); i++) {
        const char *id = create(ada, CONFIRMED ", 'team_size': 2");
        for (int seat = 0; seat < 3; seat++)
            expect_json(match_act(others[seat], id, "join"), 200, "{'status': 'waiting'}");
        expect_json(match_act(ada, id, "leave"), 200, "{'status': 'waiting'}");
        expect_json(match_act(last[i], id, "join"), 200, "{'status': 'active'}");
    }
    server_verify(server);
}

SERVER_TEST(links, a_full_match_is_not_started_against_one_who_has_left_or_is_cut_off) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *left = create(ada, CONFIRMED), *cut_off = create(ada, CONFIRMED);
    expect_status(match_act(bob, left, "join"), 200);
    expect_json(match_act(bob, left, "leave"), 200, "{'aborted.reason': 'player_left'}");
    expect_json(match_act(ada, left, "join"), 200, "{'status': 'aborted'}");
    expect_status(match_act(bob, cut_off, "join"), 200);
    /* So no work is stored, and things stand as they do until such work has got to the match. */
    server_stop(server);
    run_sql(server->db, "UPDATE players SET suspended = 1 WHERE name = 'bob'");
    server_restart(server);
    expect_problem(match_act(ada, cut_off, "join"), 409, "match_over");
}

SCOPED_TEST(links, a_match_and_a_rematch_wait_as_long_as_they_were_asked_to, Server *server,
            server_start_in_shifted_time()) {
    Match over = match_of_ada_and_bob(server);
    expect_status(match_act(over.x, over.id, "resign"), 200);
    Reply *rematch =
        post(over.x, match_path(over.id, "rematch"), "host_confirms=true&wait_ms=604800000");
    const char *ids[] = {reply_text(expect_status(rematch, 201), "id"),
                         create(over.x, CONFIRMED ", 'wait_ms': 604800000")};
    time_pass(server, 7 * DAY_S - HOUR_S);
    for (int i = 0; i < COUNT_OF(ids); i++)
        expect_json(match_act(over.o, ids[i], "join"), 200, "{'status': 'waiting'}");
    time_pass(server, HOUR_S);
    sign_up(server, "cy"); /* due timers run with any write */
    for (int i = 0; i < COUNT_OF(ids); i++)
        expect_json(get(over.x, "/v1/matches/%s", ids[i]), 200, "{'aborted.reason': 'expired'}");
    expect_json(match_create(over.x, ULTIMATE ", 'wait_ms': 1209600001"), 422,
                "{'field': 'wait_ms'}");
}

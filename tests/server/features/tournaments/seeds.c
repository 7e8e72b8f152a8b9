/* An order of seeds that the organiser has chosen. */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

static Reply *start(Tournament cup) {
    return expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
}

SERVER_TEST(seeds, the_named_come_first_and_the_rest_by_rating) {
    Match rated =
        match_start(entrant(server, 2), entrant(server, 1), "'game': 'ultimate', 'rated': true");
    match_play(rated, ultimate_won_by_x.moves);
    Tournament cup = tournament_open(server, 5, "'format': 'knockout'");
    expect_json(tournament_change(cup, "'seeds': ['P5', 'p1']"), 200, "{'seeds': ['p5', 'p1']}");
    expect_json(tournament_change(cup, "'rated': true"), 200, "{'seeds': ['p5', 'p1']}");
    expect_json(start(cup), 200, "{'entrants': ['p5', 'p1', 'p2', 'p3', 'p4']}");
    expect_problem(tournament_change(cup, "'seeds': ['p1']"), 409, "already_started");
    expect_json(tournament_get(cup, ""), 200, "{'seeds': ['p5', 'p1']}");
    server_verify(server);
}

SERVER_TEST(seeds, follow_the_player_and_enter_nobody) {
    for (int number = 1; number <= 6; number++)
        entrant(server, number);
    Tournament cup = tournament_open(server, 5, "'seeds': ['p6', 'p5', 'p4', 'p3', 'p2']");
    expect_status(tournament_act(cup, entrant(server, 5), "withdraw", ""), 200);
    expect_status(tournament_act(cup, entrant(server, 4), "withdraw", ""), 200);
    expect_status(tournament_act(cup, entrant(server, 4), "join", ""), 200);
    expect_status(request(entrant(server, 3), "PATCH", "/v1/me", "name=zed"), 200);
    expect_status(request(entrant(server, 1), "PATCH", "/v1/me", "name=p3"), 200);
    expect_status(request(entrant(server, 6), "DELETE", "/v1/me", NULL), 204);
    expect_json(start(cup), 200,
                "{'entrants': ['p4', 'zed', 'p2', 'p3'], 'seeds': ['p5', 'p4', 'zed', 'p2']}");
}

SERVER_TEST(seeds, are_checked_and_can_be_cleared) {
    Tournament cup = tournament_open(server, 2, "");
    const char *const clearings[] = {"'seeds': []", "'seeds': null"};
    for (int i = 0; i < COUNT_OF(clearings); i++) {
        expect_json(tournament_change(cup, "'seeds': 'p2,computer-1'"), 200,
                    "{'seeds': ['p2', 'computer-1']}");
        expect_invalid(tournament_change(cup, "'seeds': ['p1', 'P1']"), "seeds");
        expect_invalid(tournament_change(cup, "'seeds': ['nobody']"), "seeds");
        expect_json(tournament_get(cup, ""), 200, "{'seeds.#': 2}");
        expect_json(tournament_change(cup, clearings[i]), 200, "{'seeds': []}");
    }
    expect_problem(
        request(entrant(server, 1), "PATCH", text("/v1/tournaments/%s", cup.id), "seeds=p1"), 403,
        "not_the_organiser");
    expect_json(start(cup), 200, "{'entrants': ['p1', 'p2']}");
}

SERVER_TEST(seeds, order_a_ladder_s_equals) {
    Tournament cup =
        tournament_open(server, 3, text("'format': 'ladder', 'ends_at': '%s'", date_in(DAY_S)));
    expect_status(tournament_change(cup, "'seeds': ['p3']"), 200);
    start(cup);
    expect_json(tournament_get(cup, "standings"), 200, "{'items.0.name': 'p3', 'items.0.seed': 1}");
}

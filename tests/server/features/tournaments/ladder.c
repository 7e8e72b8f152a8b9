/* Ladders: who is paired when, and how one ends. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

static const char *ladder(const char *more) {
    return text("'format': 'ladder', 'ends_at': '%s'%s", date_in(HOUR_S / 2), more);
}

PROCESS_TEST(ladder, pairs_those_who_are_there_and_ends_on_time) {
    Server *server = server_start_in_shifted_time();
    Tournament cup = tournament_start(server, 3, ladder(""));
    expect_json(tournament_get(cup, ""), 200,
                "{'round': 0, 'round_delay_ms': 10000, 'status': 'running'}");
    entrant_attend(server, 2);
    entrant_attend(server, 3);
    tournament_win(cup, 3);
    expect_json(
        tournament_get(cup, "standings"), 200,
        "{'items.0.name': 'p3', 'items.0.rating': 1662.31, 'items.0.rating_deviation': 290.32, "
        "'items.2.name': 'p1', 'items.2.played': 0}");
    expect_json(get(cup.organiser, "/v1/leaderboard?game=ultimate"), 200, "{'items': []}");
    expect_json(tournament_get(cup, ""), 200, "{'round': 1}");
    time_pass(server, MINUTE_S);
    Match last = tournament_match(cup, 3);
    time_pass(server, HOUR_S / 2);
    expect_problem(tournament_act(cup, entrant(server, 4), "join", ""), 409, "tournament_over");
    expect_json(match_show(last), 200, "{'status': 'active'}");
    tournament_win(cup, 3);
    expect_json(tournament_await_end(cup), 200, "{'winners': ['p3']}");
    expect_problem(post(cup.organiser, match_path(last.id, "correct"), "winner=x"), 403,
                   "forbidden");
    expect_named(tamper_and_verify(server, "UPDATE climbers SET rating = rating + 1"), cup.id);
}

SERVER_TEST(ladder, takes_entrants_at_any_time_and_is_listed_like_any_other) {
    Tournament cup = tournament_start(server, 0, ladder(", 'round_delay_ms': 0"));
    for (int number = 1; number <= 2; number++) {
        entrant_attend(server, number);
        expect_status(tournament_act(cup, entrant(server, number), "join", ""), 200);
    }
    tournament_match(cup, 1);
    expect_status(tournament_act(cup, entrant(server, 2), "withdraw", ""), 200);
    expect_json(tournament_get(cup, "standings"), 200,
                "{'items.0.played': 0, 'items.1.played': 0}");
    expect_status(tournament_act(cup, entrant(server, 2), "join", ""), 200);
    tournament_match(cup, 2);
    expect_json(get(cup.organiser, "/v1/tournaments"), 200, "{'items.#': 1}");
    expect_json(get(cup.organiser, "/v1/tournaments?format=round_robin"), 200, "{'items': []}");
    expect_json(get(cup.organiser, "/v1/tournaments?format=any"), 200, "{'items.#': 1}");
    expect_json(get(cup.organiser, "/v1/tournaments?format=ladder"), 200, "{'items.#': 1}");
    expect_status(tournament_act(cup, cup.organiser, "cancel", ""), 200);
    server_verify(server);
}

SERVER_TEST(ladder, two_computers_meet_for_200_games) {
    Tournament cup = tournament_start(server, 0,
                                      ladder(", 'round_delay_ms': 0, 'games_per_pairing': 50, "
                                             "'game': 'tempest', 'options': {'max_plies': 10}"));
    for (int level = 1; level <= 2; level++)
        expect_status(tournament_act(cup, cup.organiser, "join", text("'computer': %d", level)),
                      200);
    await_value(server, text("/v1/tournaments/%s/standings", cup.id), "items.0.played", "200");
    while (ask_number(server->db, "SELECT count(*) FROM work"))
        sleep_ms(10);
    expect_json(tournament_get(cup, ""), 200, "{'round': 4, 'status': 'running'}");
}

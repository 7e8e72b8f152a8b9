/* An organiser who plays in their own rated event. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

static Tournament start_as_p1(const Server *server, const char *settings) {
    Client organiser = entrant(server, 1);
    Tournament cup = {reply_text(expect_status(tournament_create(organiser, settings), 201), "id"),
                      organiser};
    for (int number = 1; number <= 4; number++)
        expect_status(tournament_act(cup, entrant(server, number), "join", ""), 200);
    expect_status(tournament_act(cup, organiser, "start", ""), 200);
    return cup;
}

static Reply *adjudicate(Client client, Match match) {
    return post(client, match_path(match.id, "adjudicate"), "{'winner': null}");
}

SERVER_TEST(own_games, no_ruling_of_theirs_ends_one_that_has_begun) {
    Tournament cup = start_as_p1(server, "'rated': true");
    Match own = tournament_match(cup, 1), other = tournament_match(cup, 2);
    match_play(own, TWELVE_PLIES);
    match_play(other, TWELVE_PLIES);
    expect_problem(adjudicate(cup.organiser, own), 403, "forbidden");
    expect_problem(tournament_act(cup, cup.organiser, "cancel", ""), 403, "forbidden");
    const char *oustings[] = {"'player': 'p4'", "'player': 'p4', 'disqualify': true"};
    for (int i = 0; i < COUNT_OF(oustings); i++)
        expect_problem(tournament_act(cup, cup.organiser, "withdraw", oustings[i]), 403,
                       "forbidden");
    expect_json(match_show(own), 200, "{'status': 'active'}");
    expect_status(adjudicate(cup.organiser, other), 200);
    expect_status(tournament_act(cup, cup.organiser, "withdraw", "'player': 'p2'"), 200);
    expect_status(tournament_act(cup, cup.organiser, "withdraw", ""), 200);
    expect_json(match_show(own), 200, "{'rating_change': {'x': -162.31, 'o': 162.31}}");
    expect_status(tournament_act(cup, cup.organiser, "cancel", ""), 200);
    server_verify(server);
}

SERVER_TEST(own_games, one_that_is_unrated_or_has_not_begun_is_no_obstacle) {
    Tournament casual = start_as_p1(server, ""), rated = start_as_p1(server, "'rated': true");
    match_play(tournament_match(casual, 1), "e5 d4");
    match_play(tournament_match(rated, 1), "e5");
    expect_status(tournament_act(casual, casual.organiser, "cancel", ""), 200);
    expect_status(tournament_act(rated, rated.organiser, "cancel", ""), 200);
}

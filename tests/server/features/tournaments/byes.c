/* Half-point byes in a Swiss. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

#define SWISS "'format': 'swiss', "

static Reply *ask(Tournament cup, int number, int round) {
    return tournament_act(cup, entrant(cup.organiser.server, number), "bye",
                          text("'round': %d", round));
}

static Reply *take_back(Tournament cup, int number, int round) {
    return tournament_act(cup, entrant(cup.organiser.server, number), "bye",
                          text("'round': %d, 'cancel': true", round));
}

static Reply *grant(Tournament cup, int number, int round) {
    return expect_status(tournament_act(cup, cup.organiser, "bye",
                                        text("'round': %d, 'player': 'p%d'", round, number)),
                         200);
}

static Reply *act(Tournament cup, int number, const char *action) {
    return expect_status(tournament_act(cup, entrant(cup.organiser.server, number), action, ""),
                         200);
}

static Reply *start(Tournament cup) {
    return expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
}

static void expect_share(Tournament cup, int number, int round, const char *kind, double points) {
    Reply *standings = expect_standings_add_up(cup);
    const char *share =
        text("%s.rounds.%d", standing_of(standings, text("p%d", number)), round - 1);
    expect_json(standings, 200, "{'%s.kind': '%s', '%s.points': %g}", share, kind, share, points);
}

SERVER_TEST(byes, score_half_of_the_games_and_are_shown_apart) {
    Tournament cup = tournament_open(server, 4, SWISS "'rounds': 2, 'games_per_pairing': 3");
    const char *id = reply_text(get(entrant(server, 2), "/v1/me"), "id");
    for (int times = 0; times < 2; times++)
        expect_json(ask(cup, 2, 1), 200,
                    "{'byes': [{'round': 1, 'player': 'p2', 'player_id': '%s'}]}", id);
    start(cup);
    expect_round(cup, 1, "1-3 4");
    expect_json(tournament_get(cup, "rounds"), 200, "{'items.0.half_byes': ['p2']}");
    expect_share(cup, 2, 1, "half_bye", 1.5);
    expect_share(cup, 4, 1, "bye", 3);
    expect_json(ask(cup, 2, 1), 200, "{'byes.#': 1}");
    expect_problem(take_back(cup, 2, 1), 409, "already_started");
    for (int game = 0; game < 3; game++)
        tournament_win(cup, 1);
    tournament_match(cup, 2);
    expect_named(tamper_and_verify(server, "UPDATE pairings SET is_half_bye = 1 WHERE o = -1"),
                 cup.id);
}

SERVER_TEST(byes, are_refused_with_the_reason) {
    Tournament cup = tournament_start(server, 4, SWISS "'rounds': 3");
    expect_problem(ask(cup, 1, 1), 409, "already_started");
    expect_invalid(ask(cup, 1, 3), "round");
    expect_invalid(ask(cup, 1, 4), "round");
    expect_problem(ask(cup, 5, 2), 403, "not_a_player");
    expect_problem(tournament_act(cup, entrant(server, 1), "bye", "'round': 2, 'player': 'p2'"),
                   403, "not_the_organiser");
    expect_invalid(tournament_act(cup, cup.organiser, "bye", "'round': 2, 'player': 'nobody'"),
                   "player");
    act(cup, 3, "withdraw");
    expect_problem(ask(cup, 3, 2), 403, "not_a_player");
    tournament_disqualify_entrant(cup, 3);
    expect_problem(ask(cup, 3, 2), 403, "disqualified");
    expect_status(tournament_act(cup, cup.organiser, "cancel", ""), 200);
    expect_problem(ask(cup, 1, 2), 409, "tournament_over");
    expect_invalid(ask(tournament_open(server, 4, ""), 1, 1), "round");
}

SERVER_TEST(byes, an_entrant_may_ask_for_a_third_of_the_rounds) {
    Tournament cup = tournament_open(server, 2, SWISS "'rounds': 6");
    grant(cup, 1, 5);
    expect_json(ask(cup, 1, 1), 200, "{'max_own_byes': 2}");
    expect_status(ask(cup, 1, 2), 200);
    expect_json(ask(cup, 1, 3), 403, "{'code': 'forbidden', 'rule': 'too_many_byes'}");
    act(cup, 1, "withdraw");
    act(cup, 1, "join");
    expect_problem(ask(cup, 1, 3), 403, "forbidden");
    for (int times = 0; times < 2; times++)
        expect_json(take_back(cup, 1, 2), 200, "{'byes.#': 2}");
    expect_status(ask(cup, 1, 3), 200);
    expect_json(grant(cup, 1, 4), 200, "{'byes.#': 4}");
}

SERVER_TEST(byes, follow_a_change_of_rounds_or_format) {
    Tournament cup = tournament_open(server, 2, SWISS "'rounds': 6");
    ask(cup, 1, 1);
    ask(cup, 1, 2);
    grant(cup, 2, 2);
    expect_json(grant(cup, 2, 3), 200, "{'byes.#': 4}");
    expect_json(tournament_change(cup, "'rounds': 3"), 200,
                "{'byes.#': 2, 'byes.0.player': 'p1', 'byes.0.round': 1, 'byes.1.player': 'p2'}");
    expect_json(tournament_change(cup, "'format': 'knockout'"), 200,
                "{'byes': [], 'max_own_byes': 0}");
    expect_json(tournament_change(cup, SWISS "'rounds': 6"), 200, "{'byes': []}");
}

SERVER_TEST(byes, a_round_with_too_few_to_play_does_not_end_the_event) {
    Tournament cup = tournament_open(server, 2, SWISS "'rounds': 4");
    for (int round = 1; round <= 3; round++)
        grant(cup, 1, round);
    grant(cup, 2, 1);
    grant(cup, 2, 3);
    start(cup);
    tournament_win(cup, 1);
    expect_json(tournament_await_end(cup), 200, "{'round': 4, 'byes.#': 5}");
    expect_column(cup, "points", "1:2.5 2:2");
    server_verify(server);
}

PROCESS_TEST(byes, lapse_for_those_who_are_away_when_the_round_is_paired) {
    Server *server = server_start(
        (ServerOptions){.environment = {"MORPION_ADMIN_TOKEN=an-admin-token-for-this-test"}});
    Client admin = with_token(anonymous(server), "an-admin-token-for-this-test");
    Tournament cup = tournament_start(server, 6, SWISS "'rounds': 3");
    expect_status(tournament_act(cup, cup.organiser, "pause", ""), 200);
    tournament_favourites_win(cup, 1);
    for (int number = 3; number <= 6; number++)
        expect_status(ask(cup, number, 2), 200);
    expect_json(act(cup, 3, "withdraw"), 200, "{'byes.#': 3}");
    expect_json(act(cup, 3, "join"), 200, "{'byes.#': 4}");
    act(cup, 4, "withdraw");
    tournament_disqualify_entrant(cup, 5);
    expect_status(request(admin, "PATCH", "/v1/players/p6", "suspended=true"), 200);
    expect_status(tournament_act(cup, cup.organiser, "resume", ""), 200);
    tournament_await_round(cup, 2);
    expect_json(act(cup, 4, "join"), 200, "{'byes.#': 1, 'byes.0.player': 'p3'}");
    expect_share(cup, 3, 2, "half_bye", 0.5);
    for (int number = 4; number <= 6; number++)
        expect_share(cup, number, 2, "absent", 0);
    server_verify(server);
}

SERVER_TEST(byes, score_nothing_in_a_round_that_is_not_held) {
    Tournament cup = tournament_open(server, 3, SWISS "'rounds': 4");
    grant(cup, 3, 1);
    grant(cup, 3, 2);
    start(cup);
    expect_json(tournament_act(cup, cup.organiser, "cancel", ""), 200, "{'byes.#': 1}");
    expect_share(cup, 3, 1, "cancelled", 0);

    Tournament early = tournament_start(server, 2, SWISS "'rounds': 4");
    grant(early, 1, 2);
    act(early, 2, "withdraw");
    expect_json(tournament_await_end(early), 200, "{'round': 1, 'byes': []}");
    expect_column(early, "points", "1:1 2:0");
    server_verify(server);
}

/* So large a field is paired by a job. A stored one that is not yet due stands for a slow one. */
SERVER_TEST(byes, are_fixed_while_a_round_is_paired_in_the_background) {
    Tournament cup = tournament_start(server, 66, SWISS "'rounds': 4");
    expect_status(ask(cup, 7, 2), 200);
    run_sql(server->db, "INSERT INTO work SELECT 1, pk, 1, 1, 1000000000000 FROM tournaments");
    expect_problem(ask(cup, 8, 2), 409, "already_started");
    expect_problem(take_back(cup, 7, 2), 409, "already_started");
    expect_status(ask(cup, 8, 3), 200);
    run_sql(server->db, "DELETE FROM work WHERE kind = 1");
    tournament_favourites_win(cup, 1);
    tournament_await_round(cup, 2);
    expect_json(tournament_get(cup, "rounds"), 200,
                "{'items.1.half_byes': ['p7'], 'items.1.byes.#': 1, 'items.1.pairings.#': 32}");
}

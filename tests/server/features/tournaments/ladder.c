/* Ladders: who is paired when, and how one ends. */
#include <signal.h>

#include "tests/server/programs/bot_fixture.h"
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

static Tournament attended_ladder(const Server *server, int count, const char *more) {
    Tournament cup = tournament_start(server, count, ladder(text(", 'round_delay_ms': 0%s", more)));
    for (int number = 1; number <= count; number++)
        entrant_attend(server, number);
    return cup;
}

/* The side to move lets its minute pass, and is returned. */
static Client miss_game(Tournament cup, Match match) {
    time_pass(cup.organiser.server, MINUTE_S + 1);
    await_value(cup.organiser.server, text("/v1/matches/%s", match.id), "aborted.reason",
                "'no_show'");
    return reply_number(match_show(match), "ply") ? match.o : match.x;
}

/* For longer than the slowest look. */
static void expect_no_pairing_after(Tournament cup, int round) {
    for (int look = 0; look < 3; look++) {
        time_pass(cup.organiser.server, 4);
        sleep_ms(50);
    }
    expect_json(tournament_get(cup, ""), 200, "{'round': %d}", round);
}

static void ask_for_turn(Client client) {
    cr_assert_lt(get(client, "/v1/me/turn?timeout_s=0")->status, 300);
}

PROCESS_TEST(ladder, a_missed_game_counts_nowhere_and_the_absentee_rests_until_they_act) {
    Server *server = server_start_in_shifted_time();
    Tournament cup = attended_ladder(
        server, 2, ", 'first_move_ms': 60000, 'rated': true, 'games_per_pairing': 2");
    Match match = tournament_match(cup, 1);
    match_play(match, "e5");
    Client absentee = miss_game(cup, match);
    expect_json(match_show(match), 200, "{'status': 'aborted', 'result': null}");
    expect_json(
        tournament_get(cup, "rounds"), 200,
        "{'items.0.pairings.0.points': {'x': 0, 'o': 0}, 'items.0.pairings.0.finished': true}");
    expect_column(cup, "played", "1:0 2:0");
    cr_assert_eq(ask_number(server->db, "SELECT count(*) FROM scores"), 0);
    expect_json(get(absentee, "/v1/tournaments/%s", cup.id), 200, "{'resting': ['%s']}",
                absentee.name);
    expect_no_pairing_after(cup, 1);
    ask_for_turn(absentee);
    expect_json(tournament_await_round(cup, 2), 200, "{'resting': []}");
    expect_json(tournament_act(cup, cup.organiser, "cancel", ""), 200, "{'resting': []}");
    server_verify(server);
}

PROCESS_TEST(ladder, one_who_polls_and_never_moves_waits_ever_longer_unless_they_join) {
    Server *server = server_start_in_shifted_time();
    Tournament cup =
        tournament_start(server, 1, ladder(", 'round_delay_ms': 0, 'first_move_ms': 60000"));
    expect_status(tournament_act(cup, cup.organiser, "join", "'computer': 1"), 200);
    Client broken = entrant(server, 1);
    entrant_attend(server, 1);
    for (int round = 1; round <= 3; round++) {
        tournament_await_round(cup, round);
        expect_status(get(broken, "/v1/me/turn"), 200);
        time_pass(server, MINUTE_S + 1);
        tournament_await(cup, "resting", "['p1']");
        ask_for_turn(broken);
        time_pass(server, (MINUTE_S << (round - 1)) - MINUTE_S / 2);
        expect_no_pairing_after(cup, round);
        if (round < 3)
            time_pass(server, MINUTE_S / 2);
    }
    expect_status(tournament_act(cup, broken, "join", ""), 200);
    tournament_await_round(cup, 4);
}

SERVER_TEST(ladder, the_bot_is_paired_again_after_its_program_was_too_slow) {
    Tournament cup =
        tournament_start(server, 1, ladder(", 'round_delay_ms': 0, 'first_move_ms': 1000"));
    expect_status(tournament_act(cup, cup.organiser, "join", "'computer': 1"), 200);
    Process *bot = bot_start(entrant(server, 1), "--", "sleep", "100");
    tournament_await_round(cup, 2);
    kill(bot->pid, SIGTERM);
    expect_exit(bot, 0);
}

SERVER_TEST(ladder, leaving_a_game_in_which_both_have_moved_is_a_loss) {
    Tournament cup = attended_ladder(server, 2, "");
    match_play(tournament_match(cup, 1), "e5 d4");
    expect_status(tournament_act(cup, entrant(server, 1), "withdraw", ""), 200);
    expect_json(expect_column(cup, "lost", "2:0 1:1"), 200, "{'items.1.rating': 1337.69}");
    server_verify(server);
}

/* x resigns the one game that is under way, which is returned. */
static Match finish_a_game(Tournament cup) {
    const Server *server = cup.organiser.server;
    Reply *list = await_value(server, text("/v1/matches?tournament=%s&status=active", cup.id),
                              "items.#", "1");
    Match match = tournament_match(cup, reply_text(list, "items.0.players.x.0")[1] - '0');
    match_play(match, "e5 d4");
    expect_status(match_act(match.x, match.id, "resign"), 200);
    return match;
}

SERVER_TEST(ladder, each_pair_takes_turns_to_begin) {
    Tournament cup = attended_ladder(server, 3, "");
    int last_x[4][4] = {0};
    for (int game = 0; game < 12; game++) {
        Match match = finish_a_game(cup);
        int x = match.x.name[1] - '0', o = match.o.name[1] - '0';
        cr_assert_neq(last_x[x][o], x, "p%d begins against p%d again", x, o);
        last_x[x][o] = last_x[o][x] = x;
    }
    server_verify(server);
}

static void let_in(Tournament cup, int number) {
    expect_status(tournament_act(cup, entrant(cup.organiser.server, number), "join", ""), 200);
}

/* The two are alone in it for one game, which the first wins. */
static void play_alone(Tournament cup, int winner, int loser) {
    let_in(cup, winner);
    let_in(cup, loser);
    match_play(tournament_match(cup, winner), "e5 d4");
    expect_status(tournament_act(cup, entrant(cup.organiser.server, loser), "withdraw", ""), 200);
    expect_status(tournament_act(cup, entrant(cup.organiser.server, winner), "withdraw", ""), 200);
}

SERVER_TEST(ladder, games_against_a_disqualified_entrant_count_only_once_it_is_lifted) {
    Tournament cup = tournament_start(server, 0, ladder(", 'round_delay_ms': 0"));
    for (int number = 1; number <= 3; number++)
        entrant_attend(server, number);
    play_alone(cup, 1, 2);
    play_alone(cup, 3, 1);
    play_alone(cup, 2, 3);
    Reply *before = expect_column(cup, "played", "2:2 1:2 3:2");
    tournament_disqualify_entrant(cup, 1);
    /* As after the one game between two newcomers. */
    expect_json(expect_column(cup, "played", "2:1 3:1 1:2"), 200,
                "{'items.0.rating': 1662.31, 'items.1.rating': 1337.69}");
    expect_named(tamper_and_verify(server, "UPDATE disqualifications SET player = player + 1"),
                 cup.id);
    run_sql(server->db, "UPDATE disqualifications SET player = player - 1");
    server_restart(server);
    expect_status(tournament_act(cup, cup.organiser, "cancel", ""), 200);
    tournament_reinstate_entrant(cup, 1);
    expect_same(tournament_get(cup, "standings"), before, "");
    server_verify(server);
}

SERVER_TEST(ladder, a_recount_keeps_up_with_a_ladder_that_runs_on) {
    Tournament cup = tournament_start(server, 0,
                                      ladder(", 'round_delay_ms': 0, 'games_per_pairing': 20, "
                                             "'game': 'tempest', 'options': {'max_plies': 10}"));
    for (int level = 1; level <= 3; level++)
        expect_status(tournament_act(cup, cup.organiser, "join", text("'computer': %d", level)),
                      200);
    for (int ruling = 1; ruling <= 4; ruling++) {
        while (ask_number(server->db, "SELECT count(*) FROM matches WHERE seq > 0") < 25L * ruling)
            sleep_ms(10);
        expect_status(ruling % 2 ? tournament_act(cup, cup.organiser, "withdraw",
                                                  "'player': 'computer-1', 'disqualify': true")
                                 : tournament_act(cup, cup.organiser, "join", "'computer': 1"),
                      200);
    }
    server_verify(server);
}

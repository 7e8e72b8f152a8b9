/* `games_at_once`: games that wait for a place. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

#define ADMIN_TOKEN "an-admin-token-for-tests"
#define WAITING_TEST(name)                                                                         \
    SCOPED_TEST(waiting_games, name, Server *server,                                               \
                server_start_shifted((ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN}}))

/* In a round robin of six, the first round is 1-6, 2-5 and 3-4. */
#define ONE_AT_ONCE "'games_at_once': 1"

static void act(Tournament cup, const char *action) {
    expect_status(tournament_act(cup, cup.organiser, action, ""), 200);
}

/* Whatever a change has made due is done in the writer's next turns. */
static void let_work_run(const Server *server) {
    for (int i = 0; i < 3; i++)
        expect_status(post(anonymous(server), "/v1/players", "{}"), 201);
}

static Reply *expect_games(Tournament cup, int playing, int waiting) {
    const Server *server = cup.organiser.server;
    const char *active = text("/v1/matches?tournament=%s&status=active", cup.id);
    await_value(server, active, "items.#", text("%d", playing));
    tournament_await(cup, "games_waiting", text("%d", waiting));
    let_work_run(server);
    expect_json(get(anonymous(server), "%s", active), 200, "{'items.#': %d}", playing);
    return expect_json(tournament_get(cup, ""), 200, "{'games_waiting': %d}", waiting);
}

static void expect_no_work(const Server *server) {
    let_work_run(server);
    cr_assert_str_eq(ask_sql(server->db, "SELECT kind FROM work"), "");
}

WAITING_TEST(are_shown_in_their_round_and_have_no_clock) {
    Tournament cup = tournament_open(server, 6, ONE_AT_ONCE ", 'first_move_ms': 60000");
    expect_json(tournament_act(cup, cup.organiser, "start", ""), 200,
                "{'games_at_once': 1, 'games_waiting': 2, 'waiting_for': 'place'}");
    expect_json(tournament_get(cup, "rounds"), 200,
                "{'items.0.pairings.0.matches.#': 1, 'items.0.pairings.0.queue_position': null,"
                " 'items.0.pairings.1.matches': [], 'items.0.pairings.1.queue_position': 1,"
                " 'items.0.pairings.2.finished': false, 'items.0.pairings.2.queue_position': 2}");
    require(strstr(tournament_get(cup, "rounds?format=csv")->body.data, "1,3,pairing,p3,p4,0"),
            "a waiting pairing has no row");
    expect_no_work(server);
    match_play(tournament_match(cup, 1), "e5 d4");
    time_pass(server, 2L * MINUTE_S);
    server_restart(server);
    tournament_win(cup, 1);
    match_play(tournament_match(cup, 2), "e5 d4");
    expect_games(cup, 1, 1);
    expect_column(cup, "played", "1:1 2:0 3:0 4:0 5:0 6:1");
    server_verify(server);
}

WAITING_TEST(first_games_all_come_before_any_second) {
    Tournament cup = tournament_start(server, 6, ONE_AT_ONCE ", 'games_per_pairing': 2");
    for (int game = 0; game < 6; game++) {
        int number = 1 + game % 3;
        expect_games(cup, 1, game < 4 ? 2 : 5 - game);
        Match match = tournament_win(cup, number);
        cr_assert_str_eq(game < 3 ? match.x.name : match.o.name, text("p%d", number));
    }
    expect_json(expect_games(cup, 1, 2), 200, "{'round': 2}");
    server_verify(server);
}

WAITING_TEST(every_format_is_played_to_its_end_within_the_limit) {
    const char *const formats[] = {"'format': 'round_robin'", "'format': 'knockout'",
                                   "'format': 'swiss', 'rounds': 3"};
    const int games[] = {21, 6, 9};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        Tournament cup = tournament_start(server, 7, text("%s, 'games_at_once': 2", formats[i]));
        const char *active = text("/v1/matches?tournament=%s&status=active", cup.id);
        for (int played = 0; played < games[i];) {
            Reply *list = get(cup.organiser, "%s", active);
            cr_assert_leq(reply_number(list, "items.#"), 2);
            if (!reply_number(list, "items.#"))
                continue;
            const char *path = match_path(reply_text(list, "items.0.id"), "adjudicate");
            expect_status(post(cup.organiser, path, "winner=x"), 200);
            played++;
        }
        expect_json(tournament_await_end(cup), 200, "{'games_waiting': 0, 'waiting_for': null}");
    }
    server_verify(server);
}

WAITING_TEST(the_limit_can_be_raised_lowered_and_lifted) {
    Tournament cup = tournament_start(server, 12, ONE_AT_ONCE);
    expect_json(tournament_change(cup, "'games_at_once': 3"), 200, "{'games_at_once': 3}");
    expect_games(cup, 3, 3);
    expect_status(tournament_change(cup, "'games_at_once': 2"), 200);
    tournament_win(cup, 1);
    expect_games(cup, 2, 3);
    tournament_win(cup, 2);
    expect_games(cup, 2, 2);
    expect_invalid(tournament_change(cup, "'games_at_once': -1"), "games_at_once");
    expect_problem(tournament_change(cup, "'games_at_once': 0, 'rated': true"), 409,
                   "already_started");
    expect_games(cup, 2, 2);
    expect_status(tournament_change(cup, "'games_at_once': 0"), 200);
    expect_json(expect_games(cup, 4, 0), 200, "{'waiting_for': null}");
    server_verify(server);
}

WAITING_TEST(a_pause_holds_them_even_if_the_limit_is_lifted) {
    Tournament cup = tournament_start(server, 6, ONE_AT_ONCE ", 'games_per_pairing': 2");
    act(cup, "pause");
    tournament_win(cup, 1);
    expect_json(expect_games(cup, 0, 3), 200, "{'paused': true, 'waiting_for': null}");
    expect_status(tournament_change(cup, "'games_at_once': 0"), 200);
    expect_games(cup, 0, 3);
    expect_no_work(server);
    act(cup, "resume");
    expect_json(expect_games(cup, 3, 0), 200, "{'round': 1, 'next_round_at': null}");
    server_verify(server);
}

WAITING_TEST(forfeits_take_no_place_and_wait_for_none) {
    Tournament cup = tournament_start(server, 6, ONE_AT_ONCE ", 'games_per_pairing': 2");
    Match playing = tournament_match(cup, 1);
    expect_json(tournament_act(cup, entrant(server, 4), "withdraw", ""), 200,
                "{'games_waiting': 1}");
    expect_column(cup, "points", "3:2 1:0 2:0 4:0 5:0 6:0");
    Client admin = with_token(anonymous(server), ADMIN_TOKEN);
    expect_status(request(admin, "PATCH", "/v1/players/p5", "suspended=true"), 200);
    expect_games(cup, 1, 0);
    expect_column(cup, "points", "2:2 3:2 1:0 4:0 5:0 6:0");
    expect_json(match_show(playing), 200, "{'status': 'active'}");
    tournament_win(cup, 1);
    tournament_win(cup, 1);
    /* Round 2 is 6-4, 5-3 and 1-2, of which only the last needs the place. */
    tournament_await_round(cup, 2);
    expect_games(cup, 1, 0);
    tournament_match(cup, 2);
    server_verify(server);
}

WAITING_TEST(a_withdrawal_from_a_game_frees_its_place) {
    Tournament cup = tournament_start(server, 6, ONE_AT_ONCE);
    tournament_disqualify_entrant(cup, 6);
    tournament_match(cup, 2);
    expect_games(cup, 1, 1);
    server_verify(server);
}

WAITING_TEST(a_cancellation_makes_none_of_them) {
    Tournament cup = tournament_start(server, 6, ONE_AT_ONCE);
    expect_json(tournament_act(cup, cup.organiser, "cancel", ""), 200,
                "{'status': 'cancelled', 'games_waiting': 0, 'waiting_for': null}");
    expect_json(get(cup.organiser, "/v1/matches?tournament=%s", cup.id), 200,
                "{'items.#': 1, 'items.0.status': 'aborted'}");
    expect_json(tournament_get(cup, "rounds"), 200, "{'items.0.pairings.2.queue_position': null}");
    expect_no_work(server);
    server_verify(server);
}

WAITING_TEST(a_correction_drops_a_waiting_play_off_or_frees_its_place) {
    Tournament cup = tournament_start(server, 8, ONE_AT_ONCE ", 'format': 'knockout'");
    Match first = tournament_draw(cup, 1), second = tournament_draw(cup, 4);
    expect_games(cup, 1, 3);
    expect_status(post(cup.organiser, match_path(first.id, "correct"), "winner=x"), 200);
    expect_games(cup, 1, 2);
    tournament_win(cup, 2);
    tournament_draw(cup, 3);
    Match play_off = tournament_match(cup, 4);
    expect_status(post(cup.organiser, match_path(second.id, "correct"), "winner=x"), 200);
    expect_json(match_show(play_off), 200, "{'status': 'aborted'}");
    tournament_win(cup, 3);
    expect_json(expect_games(cup, 1, 1), 200, "{'round': 2}");
    server_verify(server);
}

static Tournament hold_after_an_outage(Server *server) {
    Tournament cup = tournament_start(server, 6, ONE_AT_ONCE);
    server_kill(server);
    time_pass(server, HOUR_S);
    server_restart(server);
    tournament_await(cup, "waiting_for", "'entrants'");
    tournament_win(cup, 1);
    return cup;
}

WAITING_TEST(after_an_outage_they_wait_for_half_of_their_own_players) {
    Tournament cup = hold_after_an_outage(server);
    expect_status(tournament_change(cup, "'name': 'Later', 'games_at_once': 2"), 200);
    const int early[] = {1, 6, 2};
    for (int i = 0; i < COUNT_OF(early); i++)
        entrant_attend(server, early[i]);
    time_pass(server, 2);
    expect_json(expect_games(cup, 0, 2), 200, "{'waiting_for': 'entrants'}");
    entrant_attend(server, 3);
    time_pass(server, 2);
    expect_json(expect_games(cup, 2, 0), 200, "{'waiting_for': null, 'round': 1}");
    server_verify(server);
}

WAITING_TEST(after_an_outage_the_organiser_may_send_them_on) {
    Tournament cup = hold_after_an_outage(server);
    expect_games(cup, 0, 2);
    act(cup, "resume");
    expect_json(expect_games(cup, 1, 1), 200, "{'waiting_for': 'place', 'round': 1}");
    server_verify(server);
}

static Tournament start_ladder(const Server *server, int count, const char *more) {
    for (int number = 1; number <= count; number++)
        entrant_attend(server, number);
    return tournament_start(server, count,
                            text("'format': 'ladder', 'round_delay_ms': 0, 'ends_at': '%s', %s",
                                 date_in(HOUR_S), more));
}

WAITING_TEST(a_ladder_pairs_only_for_its_places_and_in_turn) {
    Tournament ladder = start_ladder(server, 6, ONE_AT_ONCE);
    for (int number = 1; number <= 5; number += 2) {
        expect_games(ladder, 1, 0);
        expect_no_work(server);
        tournament_win(ladder, number);
    }
    expect_column(ladder, "played", "1:1 3:1 5:1 2:1 4:1 6:1");
    expect_status(tournament_change(ladder, "'games_at_once': 2"), 200);
    expect_games(ladder, 2, 0);
    server_verify(server);
}

WAITING_TEST(a_ladder_calls_them_off_at_its_end) {
    Tournament ladder = start_ladder(server, 4, "'games_at_once': 2, 'games_per_pairing': 2");
    expect_games(ladder, 2, 0);
    expect_status(tournament_change(ladder, ONE_AT_ONCE), 200);
    tournament_win(ladder, 1);
    expect_games(ladder, 1, 1);
    expect_status(tournament_change(ladder, "'ends_at': 'now'"), 200);
    expect_games(ladder, 1, 0);
    /* Those two are free again, if it is opened again. */
    expect_status(
        tournament_change(ladder, text("'games_at_once': 2, 'ends_at': '%s'", date_in(HOUR_S))),
        200);
    tournament_match(ladder, 1);
    expect_status(tournament_change(ladder, "'ends_at': 'now'"), 200);
    tournament_win(ladder, 1);
    tournament_win(ladder, 3);
    expect_json(tournament_await_end(ladder), 200, "{'winners': ['p1']}");
    server_verify(server);
}

WAITING_TEST(verify_finds_a_queue_that_would_never_move) {
    Tournament cup = tournament_start(server, 4, ONE_AT_ONCE);
    const char *const damage[][2] = {
        {"UPDATE tournaments SET games_at_once = 2", "UPDATE tournaments SET games_at_once = 1"},
        {"UPDATE pairings SET need = 0", "UPDATE pairings SET need = 4 WHERE board = 1"},
        {"UPDATE tournaments SET status = 3", "UPDATE tournaments SET status = 1"},
        {"UPDATE tournaments SET submissions_close_at = 1",
         "UPDATE tournaments SET submissions_close_at = 0"}};
    for (int i = 0; i < COUNT_OF(damage); i++) {
        expect_named(tamper_and_verify(server, damage[i][0]), cup.id);
        run_sql(server->db, damage[i][1]);
    }
    expect_named(tamper_and_verify(server, "UPDATE tournaments SET hosted = 1"), "whether a host");
}

/* What a hosted tournament does about its games. The hosts' own routes have their own tests. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/hosts.h"
#include "tests/support/time_travel.h"

#define HOSTED_TEST(name)                                                                          \
    SCOPED_TEST(hosted_games, name, Server *server, server_start_in_shifted_time())

static const char *ladder_settings(void) {
    return text("'format': 'ladder', 'round_delay_ms': 0, 'ends_at': '%s'", date_in(HOUR_S));
}

static void act(Tournament cup, const char *action) {
    expect_status(tournament_act(cup, cup.organiser, action, ""), 200);
}

static Reply *show(Tournament cup, const char *match) {
    return expect_status(get(cup.organiser, "/v1/matches/%s", match), 200);
}

/* For a host with one place. Returns the match. */
static const char *take_game(Host host) {
    Reply *tasks = expect_json(host_await_tasks(host, 1), 200, "{'items.0.kind': 'game'}");
    return reply_text(tasks, "items.0.id");
}

static void adjudicate(Tournament cup, const char *match, const char *winner) {
    expect_status(post(cup.organiser, match_path(match, "adjudicate"), "{'winner': %s}", winner),
                  200);
}

/* The host takes the next game, loses it, and takes it again. Returns that second match. */
static const char *take_game_twice(Tournament cup, Host host) {
    const char *lost = take_game(host);
    int ply = reply_number(show(cup, lost), "ply");
    expect_status(
        host_report_game(host, lost,
                         text("'ply': %d, 'moves': [], 'failure': {'cause': 'host'}", ply)),
        204);
    const char *again = take_game(host);
    Reply *first = expect_json(show(cup, lost), 200, "{'aborted.reason': 'host_lost'}");
    const char *const kept[] = {"players", "options", "state", "round", "programs"};
    for (int i = 0; i < COUNT_OF(kept); i++)
        expect_same(show(cup, again), first, kept[i]);
    return again;
}

static void hand_in_late(Tournament cup, Host host, int number) {
    const char *id = reply_text(host_hand_in(cup, number, text("# late p%d", number)), "id");
    expect_json(host_await_tasks(host, 1), 200, "{'items.0.id': '%s'}", id);
    expect_status(host_report_trial(host, id, "'status': 'ready', 'language': 'python'"), 204);
}

HOSTED_TEST(the_settings_are_checked_and_shown) {
    Client ada = sign_up(server, "ada");
    expect_invalid(tournament_create(ada, HOSTED ", 'rated': true"), "rated");
    const char *closing = text("'submissions_close_at': '%s'", date_in(HOUR_S));
    expect_invalid(tournament_create(ada, closing), "submissions_close_at");
    expect_json(tournament_create(ada, "'hosted': false, 'submissions_close_at': null"), 201,
                "{'hosted': false, 'submissions_close_at': null, 'games_at_once': 0}");
    Tournament cup = tournament_open(server, 2, text(HOSTED ", %s", closing));
    expect_time(tournament_change(cup, "'games_per_pairing': 2"), "submissions_close_at");
    expect_invalid(tournament_change(cup, "'rated': true"), "rated");
    expect_invalid(
        tournament_change(cup, text("'submissions_close_at': '%s'", date_in(400L * DAY_S))),
        "submissions_close_at");
    expect_json(tournament_change(cup, "'hosted': false"), 200, "{'submissions_close_at': null}");
    expect_invalid(tournament_change(cup, closing), "submissions_close_at");
    expect_json(tournament_change(cup, HOSTED), 200, "{'hosted': true}");
    act(cup, "start");
    expect_problem(tournament_change(cup, "'hosted': false"), 409, "already_started");
    server_verify(server);
}

static void expect_closed(Tournament cup) {
    expect_problem(post(entrant(cup.organiser.server, 1),
                        text("/v1/tournaments/%s/programs?filename=bot.py", cup.id), "# too late"),
                   409, "submissions_closed");
}

HOSTED_TEST(the_time_for_handing_in_can_be_moved_after_the_start) {
    Tournament cup = tournament_start(server, 2, HOSTED);
    expect_closed(cup);
    const char *const closings[] = {"null", "'now'", "'1970-01-01'"};
    for (int i = 0; i < COUNT_OF(closings); i++) {
        expect_status(tournament_change(cup, text("'submissions_close_at': '%s'", date_in(HOUR_S))),
                      200);
        host_hand_in(cup, 1, text("# %d", i));
        expect_status(tournament_change(cup, text("'submissions_close_at': %s", closings[i])), 200);
        expect_closed(cup);
    }
    Reply *closed = tournament_change(cup, "'submissions_close_at': 'now'");
    cr_assert_geq(reply_time_ms(closed, "submissions_close_at"),
                  reply_time_ms(closed, "started_at"));
}

HOSTED_TEST(without_a_host_only_forfeits_are_made_and_no_request_waits) {
    Tournament cup = tournament_open(server, 6, HOSTED);
    expect_json(tournament_act(cup, cup.organiser, "start", ""), 200,
                "{'games_waiting': 3, 'waiting_for': 'host'}");
    expect_json(tournament_disqualify_entrant(cup, 6), 200, "{'games_waiting': 2}");
    expect_json(tournament_act(cup, cup.organiser, "cancel", ""), 200, "{'games_waiting': 0}");
    expect_json(get(cup.organiser, "/v1/matches?tournament=%s", cup.id), 200,
                "{'items.#': 1, 'items.0.result.reason': 'forfeit',"
                " 'items.0.programs': {'x': null, 'o': null}}");
    server_verify(server);
}

HOSTED_TEST(hosts_keep_to_the_limit_and_to_a_pause) {
    Tournament cup = hosted_start(server, 8, "'games_at_once': 2");
    Host host = host_start(cup.organiser, "'jobs': 4");
    Reply *tasks = host_await_tasks(host, 2);
    expect_json(host_tasks(host_start(cup.organiser, "")), 200, "{'items': []}");
    expect_json(tournament_get(cup, ""), 200, "{'games_waiting': 2, 'waiting_for': 'place'}");
    act(cup, "pause");
    adjudicate(cup, reply_text(tasks, "items.0.id"), "'x'");
    expect_json(host_tasks(host), 200, "{'items.#': 1}");
    act(cup, "resume");
    expect_json(tournament_get(cup, ""), 200, "{'games_waiting': 2, 'waiting_for': 'host'}");
    host_await_tasks(host, 2);
    act(cup, "cancel");
    host_await_tasks(host, 0);
    server_verify(server);
}

HOSTED_TEST(a_game_that_is_played_again_keeps_its_sides_layout_and_opening) {
    Tournament cup =
        hosted_start(server, 2, "'game': 'tempest', 'games_per_pairing': 3, 'opening_plies': 4");
    Host host = host_start(cup.organiser, "");
    const char *games[3];
    for (int i = 0; i < COUNT_OF(games); i++) {
        games[i] = take_game_twice(cup, host);
        expect_json(show(cup, games[i]), 200, "{'players.x': ['p%d']}", 1 + i % 2);
        adjudicate(cup, games[i], "'x'");
    }
    expect_same(show(cup, games[1]), show(cup, games[0]), "options");
    expect_same(show(cup, games[1]), show(cup, games[0]), "state");
    expect_json(tournament_await_end(cup), 200, "{'winners': ['p1']}");
    expect_json(tournament_get(cup, "rounds"), 200,
                "{'items.0.pairings.0.matches': ['%s', '%s', '%s']}", games[0], games[1], games[2]);
    const char *csv = tournament_get(cup, "rounds?format=csv")->body.data;
    require(strstr(csv, text(",%s %s %s,", games[0], games[1], games[2])), "%s", csv);
    expect_status(post(cup.organiser, match_path(games[1], "correct"), "winner=o"), 200);
    expect_column(cup, "points", "1:3 2:0");
    server_verify(server);
}

HOSTED_TEST(a_game_that_is_played_again_goes_first_and_has_the_same_chosen_opening) {
    Tournament cup =
        hosted_start(server, 4, "'games_per_pairing': 2, 'openings': [['e5'], ['a1']]");
    Host host = host_start(cup.organiser, "");
    for (int i = 0; i < 5; i++) {
        const char *game = take_game_twice(cup, host);
        expect_json(show(cup, game), 200, "{'last_move': '%s'}", i < 4 ? "e5" : "a1");
        adjudicate(cup, game, "null");
    }
    server_verify(server);
}

HOSTED_TEST(a_knockout_counts_its_play_offs_without_those_that_were_lost) {
    Tournament cup = hosted_start(server, 2, "'format': 'knockout'");
    Host host = host_start(cup.organiser, "");
    const char *games[3];
    for (int i = 0; i < COUNT_OF(games); i++) {
        games[i] = take_game_twice(cup, host);
        adjudicate(cup, games[i], i < 2 ? "null" : "'o'");
    }
    expect_json(tournament_await_end(cup), 200, "{'winners': ['p2']}");
    expect_status(post(cup.organiser, match_path(games[1], "correct"), "winner=o"), 200);
    expect_column(cup, "points", "1:1.5 2:0.5");
    expect_status(post(cup.organiser, match_path(games[1], "correct"), "{'winner': null}"), 200);
    expect_column(cup, "points", "2:2 1:1");
    server_verify(server);
}

HOSTED_TEST(a_correction_or_a_withdrawal_takes_a_game_from_its_host) {
    Tournament cup = hosted_start(server, 4, "'format': 'knockout'");
    Host host = host_start(cup.organiser, "");
    const char *drawn = take_game(host);
    adjudicate(cup, drawn, "null");
    const char *other = take_game_twice(cup, host);
    expect_status(tournament_act(cup, entrant(server, 3), "withdraw", ""), 200);
    expect_json(show(cup, other), 200, "{'result.reason': 'forfeit'}");
    const char *play_off = take_game_twice(cup, host);
    expect_status(post(cup.organiser, match_path(drawn, "correct"), "winner=o"), 200);
    expect_json(show(cup, play_off), 200, "{'aborted.reason': 'cancelled'}");
    expect_round(cup, 2, "4-2");
    server_verify(server);
}

/* Only p1 has a program, and p2 forfeits two rounds. */
static Tournament forfeit_two_rounds(const Server *server, const char *close_at, Host *host) {
    Tournament cup =
        tournament_open(server, 2,
                        text(HOSTED ", 'format': 'swiss', 'rounds': 3, 'round_delay_ms': 60000,"
                                    " 'submissions_close_at': %s",
                             close_at));
    host_make_ready(cup, 1);
    act(cup, "start");
    for (int round = 1; round <= 2; round++) {
        time_pass(server, 2L * MINUTE_S);
        tournament_await(cup, "games_waiting", "1");
        *host = host_start(cup.organiser, "");
        expect_json(host_tasks(*host), 200, "{'items': []}");
        expect_column(cup, "points", text("1:%d 2:0", round));
    }
    return cup;
}

HOSTED_TEST(a_swiss_keeps_one_who_may_still_hand_in) {
    Host host;
    Tournament cup = forfeit_two_rounds(server, text("'%s'", date_in(HOUR_S)), &host);
    expect_json(tournament_get(cup, ""), 200, "{'withdrawn': []}");
    hand_in_late(cup, host, 2);
    time_pass(server, 2L * MINUTE_S);
    expect_json(show(cup, take_game(host_start(cup.organiser, ""))), 200, "{'round': 3}");
    server_verify(server);
}

HOSTED_TEST(a_swiss_withdraws_one_who_no_longer_can) {
    Host host;
    Tournament cup = forfeit_two_rounds(server, "null", &host);
    expect_json(tournament_get(cup, ""), 200, "{'withdrawn': ['p2']}");
    server_verify(server);
}

HOSTED_TEST(an_outage_holds_nothing) {
    Tournament running = hosted_start(server, 2, "");
    Tournament due =
        tournament_open(server, 2, text(HOSTED ", 'starts_at': '%s'", date_in(MINUTE_S)));
    server_kill(server);
    time_pass(server, HOUR_S);
    server_restart(server);
    take_game(host_start(running.organiser, ""));
    time_pass(server, 20L * MINUTE_S);
    expect_json(tournament_await(due, "games_waiting", "1"), 200, "{'waiting_for': 'host'}");
    server_verify(server);
}

HOSTED_TEST(it_is_cancelled_once_nobody_could_host_it) {
    Tournament cup = tournament_start(server, 2, HOSTED);
    expect_status(request(cup.organiser, "DELETE", "/v1/me", NULL), 204);
    expect_json(tournament_get(cup, ""), 200, "{'status': 'cancelled', 'games_waiting': 0}");
    server_verify(server);
}

PROCESS_TEST(hosted_games, hosts_keep_to_the_allowance_of_unplayed_games) {
    Server *server = server_start_shifted((ServerOptions){.rate_limit = true});
    Tournament cup = hosted_start(server, 2, "'games_per_pairing': 2");
    Host host = host_start(cup.organiser, "");
    const char *game = take_game(host);
    run_sql(server->db,
            "UPDATE players SET unplayed_paid_ms = 5100000 + (SELECT play_clock_ms FROM site)");
    adjudicate(cup, game, "'x'");
    tournament_await(cup, "waiting_for", "'allowance'");
    expect_json(host_tasks(host), 200, "{'items': []}");
    time_pass(server, 3L * MINUTE_S);
    take_game(host_start(cup.organiser, ""));
    server_verify(server);
}

HOSTED_TEST(a_ladder_pairs_those_with_a_program_and_nobody_rests) {
    Tournament ladder = tournament_open(server, 3, text(HOSTED ", %s", ladder_settings()));
    host_make_ready(ladder, 1);
    entrant_attend(server, 2);
    act(ladder, "start");
    Host host = host_start(ladder.organiser, "");
    hand_in_late(ladder, host, 3);
    const char *game = take_game_twice(ladder, host);
    expect_status(
        host_report_game(host, game, "'ply': 0, 'moves': [], 'failure': {'cause': 'timeout'}"),
        204);
    expect_json(show(ladder, take_game(host)), 200, "{'players': {'x': ['p3'], 'o': ['p1']}}");
    expect_json(tournament_get(ladder, ""), 200, "{'resting': []}");
    expect_column(ladder, "played", "3:1 1:1 2:0");
    tournament_disqualify_entrant(ladder, 3);
    expect_column(ladder, "played", "1:0 2:0 3:1");
    server_verify(server);
}

HOSTED_TEST(a_ladder_keeps_a_little_ahead_and_ends_without_a_host) {
    Tournament ladder = hosted_start(server, 10, ladder_settings());
    tournament_await(ladder, "games_waiting", "2");
    time_pass(server, MINUTE_S);
    expect_json(tournament_get(ladder, ""), 200, "{'round': 1, 'games_waiting': 2}");
    take_game(host_start(ladder.organiser, ""));
    tournament_await_round(ladder, 2);
    expect_json(tournament_await(ladder, "games_waiting", "2"), 200, "{'round': 2}");
    time_pass(server, HOUR_S);
    expect_json(tournament_await_end(ladder), 200, "{'winners': [], 'games_waiting': 0}");
    expect_json(tournament_get(ladder, "rounds"), 200,
                "{'items.0.pairings.0.matches': [], 'items.0.pairings.0.finished': true}");
    server_verify(server);
}

HOSTED_TEST(a_ladder_is_not_held_up_by_games_that_no_host_can_play) {
    Tournament ladder = hosted_start(server, 4, ladder_settings());
    tournament_await(ladder, "games_waiting", "2");
    for (int level = 1; level <= 2; level++)
        expect_status(
            tournament_act(ladder, ladder.organiser, "join", text("'computer': %d", level)), 200);
    const char *game = take_game(host_start(ladder.organiser, "'languages': ['c']"));
    expect_json(show(ladder, game), 200, "{'players.x': ['computer-1']}");
    server_verify(server);
}

HOSTED_TEST(a_ladder_without_programs_counts_its_empty_looks_in_order_to_slow_down) {
    tournament_start(server, 2, text(HOSTED ", %s", ladder_settings()));
    const char *looks = "SELECT stage FROM work WHERE kind = 7";
    for (int seconds = 0; ask_number(server->db, looks) < 3; seconds++) {
        cr_assert_lt(seconds, 100, "the count of empty looks does not rise");
        time_pass(server, 1);
        sleep_ms(10);
    }
}

#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/waiting.h"

#define TEN_MINUTES "'initial_ms': 600000"
#define CLOCK_TEST(name) SCOPED_TEST(clocks, name, Server *server, server_start_in_shifted_time())

static const char *timed(const char *clock) {
    return text("'game': 'ultimate', 'clock': {%s}", clock);
}

static Match start_timed(const Server *server, const char *clock) {
    Client ada = sign_up(server, "ada");
    return match_start(ada, sign_up(server, "bob"), timed(clock));
}

static Reply *expect_flag(Match match, int version, const char *winner) {
    return expect_json(request_await(poll_begin(match.x, match.id, version)), 200,
                       "{'version': %d, 'result': {'winner': '%s', 'reason': 'timeout'}, "
                       "'clock.%s_ms': 0, 'clock.deadline_at': null}",
                       version + 1, winner, *winner == 'x' ? "o" : "x");
}

CLOCK_TEST(only_the_mover_is_charged_and_gains_the_increment) {
    long start_ms = now_ms();
    Match match = start_timed(server, TEN_MINUTES ", 'increment_ms': 30000");
    time_pass(server, 100);
    Reply *thinking = expect_left(match_show(match), "clock.x_ms", 500000, start_ms);
    expect_json(thinking, 200, "{'clock.o_ms': 600000, 'clock.per_move_ms': null}");
    Reply *first = expect_left(match_play(match, "e5"), "clock.x_ms", 530000, start_ms);
    time_pass(server, 200);
    Reply *shown = expect_same(match_show(match), first, "clock.x_ms");
    expect_left(shown, "clock.o_ms", 400000, start_ms);
    Reply *second = expect_left(match_play(match, "d4"), "clock.o_ms", 430000, start_ms);

    server_restart(server);
    expect_json(get(match.x, "/v1/matches/%s/moves", match.id), 200,
                "{'items.0.clock_ms': %d, 'items.1.clock_ms': %d}",
                reply_number(first, "clock.x_ms"), reply_number(second, "clock.o_ms"));
}

CLOCK_TEST(a_per_move_clock_starts_afresh_and_saves_nothing_up) {
    long start_ms = now_ms();
    Match match = start_timed(server, "'per_move_ms': 600000");
    time_pass(server, 400);
    expect_json(match_play(match, "e5"), 200, "{'clock.x_ms': 600000, 'clock.initial_ms': null}");
    time_pass(server, 400);
    expect_left(match_play(match, "d4"), "clock.x_ms", 600000, start_ms);
    expect_left(get(match.x, "/v1/matches/%s/moves", match.id), "items.0.clock_ms", 200000,
                start_ms);
    time_pass(server, 400);
    expect_json(match_show(match), 200, "{'status': 'active'}");
    time_pass(server, 201);
    expect_flag(match, 4, "o");
}

CLOCK_TEST(it_runs_only_while_the_match_is_active) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Reply *created = match_create(ada, text("'side': 'x', %s", timed(TEN_MINUTES)));
    Match match = {reply_text(created, "id"), ada, bob};
    time_pass(server, HOUR_S);
    expect_json(match_show(match), 200, "{'clock.x_ms': 600000, 'clock.deadline_at': null}");
    long start_ms = now_ms();
    expect_left(match_act(bob, match.id, "join"), "clock.x_ms", 600000, start_ms);
    time_pass(server, 100);
    Reply *resigned =
        expect_left(match_act(bob, match.id, "resign"), "clock.x_ms", 500000, start_ms);
    time_pass(server, HOUR_S);
    expect_same(get(bob, "/v1/matches/%s", match.id), resigned, "");
}

CLOCK_TEST(offers_and_refused_moves_win_no_time) {
    long start_ms = now_ms();
    Match match = start_timed(server, "'per_move_ms': 600000");
    time_pass(server, 100);
    expect_status(post(match.x, match_path(match.id, "draw"), "action=offer"), 200);
    expect_status(match_move(match.x, match.id, "z9", 0), 422);
    expect_status(match_act(match.o, match.id, "join"), 200);
    expect_left(match_show(match), "clock.x_ms", 500000, start_ms);
}

SERVER_TEST(clocks, they_go_from_100_ms_to_14_days_and_are_of_one_kind) {
    Client ada = sign_up(server, "ada");
    const char *const fields[] = {"initial_ms", "per_move_ms"};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        const char *name = fields[i], *path = text("clock.%s", name);
        expect_invalid(match_create(ada, timed(text("'%s': 99", name))), path);
        expect_invalid(match_create(ada, timed(text("'%s': 1209600001", name))), path);
        expect_json(match_create(ada, timed(text("'%s': 100", name))), 201, "{'%s': 100}", path);
        expect_json(match_create(ada, timed(text("'%s': 1209600000", name))), 201,
                    "{'clock.o_ms': 1209600000}");
    }
    expect_invalid(match_create(ada, timed(TEN_MINUTES ", 'increment_ms': -1")),
                   "clock.increment_ms");
    expect_invalid(match_create(ada, timed(TEN_MINUTES ", 'per_move_ms': 1000")), "clock");
    expect_invalid(match_create(ada, timed("'per_move_ms': 1000, 'increment_ms': 1")), "clock");
    expect_invalid(match_create(ada, timed("'increment_ms': 1000")), "clock");
}

SERVER_TEST(clocks, a_flag_falls_with_nobody_asking_and_not_early) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    match_start(ada, bob, timed(TEN_MINUTES));
    long start_ms = now_ms();
    Match match = match_start(ada, bob, timed("'per_move_ms': 100"));
    /* A score says nothing of the match, so asking for it cannot prompt the server. */
    for (; !reply_number(get(bob, "/v1/me"), "scores.ultimate.won"); sleep_ms(5))
        require(now_ms() - start_ms < 30000, "the flag does not fall");
    require(now_ms() - start_ms >= 100, "the flag fell early");
    expect_flag(match, 2, "o");
    expect_problem(match_move(ada, match.id, "e5", 0), 409, "match_over");
    server_verify(server);
}

CLOCK_TEST(a_late_move_loses_even_if_the_timer_has_not_fired) {
    Match match = start_timed(server, "'initial_ms': 20000, 'increment_ms': 60000");
    time_shift(21, 21);
    Reply *late = expect_problem(match_move(match.x, match.id, "e5", 0), 409, "match_over");
    expect_json(late, 409, "{'match.ply': 0, 'match.result.reason': 'timeout'}");
}

SERVER_TEST(clocks, a_move_that_races_its_timeout_gives_one_outcome) {
    enum { MATCHES = 40, CLOCK_MS = 300 };
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Match matches[MATCHES];
    Reply *moves[MATCHES];
    long due_ms[MATCHES];
    for (int i = 0; i < MATCHES; i++) {
        matches[i] = match_start(ada, bob, timed(text("'per_move_ms': %d", CLOCK_MS)));
        due_ms[i] = now_ms() + CLOCK_MS + i % 20 - 10;
        sleep_ms(2);
    }
    for (int i = 0; i < MATCHES; i++) {
        while (now_ms() < due_ms[i])
            requests_advance(1);
        moves[i] = request_begin(ada, "POST", match_path(matches[i].id, "moves"), "move=e5");
    }
    /* Whoever is to move afterwards lets the flag fall. */
    int in_time = requests_count_status(moves, MATCHES, 200);
    for (int i = 0; i < MATCHES; i++) {
        bool played = moves[i]->status == 200;
        if (!played)
            expect_problem(moves[i], 409, "match_over");
        expect_json(expect_flag(matches[i], 2 + played, played ? "x" : "o"), 200, "{'ply': %d}",
                    played);
    }
    expect_json(get(ada, "/v1/me"), 200, "{'scores.ultimate.won': %d, 'scores.ultimate.lost': %d}",
                in_time, MATCHES - in_time);
    server_verify(server);
}

/* The play clock as a crash would leave it. */
static long saved_time_ms(const Server *server) {
    return ask_number(server->db, "SELECT play_clock_ms FROM site");
}

/* 100 seconds were used before the server went down. */
static void expect_free_downtime(Server *server, Match match, long used_since_ms) {
    time_pass(server, DAY_S);
    server_restart(server);
    expect_left(match_show(match), "clock.x_ms", 500000, used_since_ms);
    time_pass(server, 501);
    expect_flag(match, 2, "o");
    server_verify(server);
}

CLOCK_TEST(a_clean_restart_charges_the_time_before_it_and_no_more) {
    long start_ms = now_ms();
    Match match = start_timed(server, TEN_MINUTES);
    time_shift(100, 100);
    server_stop(server);
    expect_free_downtime(server, match, start_ms);
}

CLOCK_TEST(a_crash_charges_the_time_before_it_and_no_more) {
    long start_ms = now_ms();
    Match match = start_timed(server, TEN_MINUTES);
    time_shift(100, 100);
    /* No request prompts the server to save it. */
    for (; saved_time_ms(server) < 100000; sleep_ms(10))
        require(now_ms() - start_ms < 60000, "the time is never saved");
    server_kill(server);
    expect_free_downtime(server, match, start_ms);
}

CLOCK_TEST(a_reboot_that_sets_the_steady_clock_back_changes_nothing) {
    time_pass(server, 10 * DAY_S);
    long start_ms = now_ms();
    Match match = start_timed(server, TEN_MINUTES);
    time_pass(server, 100);
    server_stop(server);
    time_shift(0, -10 * DAY_S);
    expect_free_downtime(server, match, start_ms);
}

CLOCK_TEST(a_jump_of_the_date_either_way_flags_nobody_and_spares_nobody) {
    long start_ms = now_ms();
    Match match = start_timed(server, TEN_MINUTES);
    long deadline_at = reply_time_ms(match_show(match), "clock.deadline_at");
    time_shift(400 * DAY_S, 0);
    long moved_s = (reply_time_ms(match_show(match), "clock.deadline_at") - deadline_at) / 1000;
    require(labs(moved_s) < MINUTE_S, "the deadline moved by %ld s", moved_s);
    expect_left(match_play(match, "e5"), "clock.x_ms", 600000, start_ms);
    time_shift(-800 * DAY_S, 0);
    expect_left(match_play(match, "d4"), "clock.o_ms", 600000, start_ms);
    expect_json(get(match.x, "/v1/matches/%s/moves", match.id), 200, "{'items.#': 2}");
    time_pass(server, 601);
    expect_flag(match, 4, "o");
    server_verify(server);
}

/* A wrong date destroys nothing, and nor does an outage. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

#define DATE_TEST(name) SCOPED_TEST(dates, name, Server *server, server_start_in_shifted_time())

enum { JUMP_S = 400 * DAY_S, HOLD_S = 5 * MINUTE_S, OUTAGE_S = 9 * HOUR_S, LOOK_S = 2 };

/* All that the date can end or begin. */
typedef struct {
    Tournament ladder, final, swiss;
    Match untimed;
} Stakes;

static Tournament scheduled(const Server *server, int count) {
    return tournament_open(server, count, text("'starts_at': '%s'", date_in(HOUR_S)));
}

/* Round 1 is over, and round 2 is an hour away. */
static Tournament between_rounds(const Server *server) {
    Tournament cup =
        tournament_start(server, 4, "'format': 'swiss', 'rounds': 2, 'round_delay_ms': 3600000");
    tournament_favourites_win(cup, 1);
    return cup;
}

static void settle_ratings(Client ada, Client bob) {
    for (int i = 0; i < 16; i++) {
        Match match = match_start(ada, bob, "'game': 'ultimate', 'rated': true");
        match_play(match, TWELVE_PLIES);
        expect_status(match_act(i % 2 ? ada : bob, match.id, "resign"), 200);
    }
}

static Stakes set_stakes(const Server *server) {
    Stakes stakes = {.untimed = match_of_ada_and_bob(server)};
    settle_ratings(stakes.untimed.x, stakes.untimed.o);
    stakes.ladder =
        tournament_start(server, 2, text("'format': 'ladder', 'ends_at': '%s'", date_in(DAY_S)));
    stakes.final = scheduled(server, 2);
    stakes.swiss = between_rounds(server);
    return stakes;
}

/* Whatever is due runs in the writer's turns, a few things in each. */
static void let_timers_run(const Server *server) {
    for (int i = 0; i < 5; i++)
        expect_status(post(anonymous(server), "/v1/players", "{}"), 201);
}

static void expect_nothing_ended(Stakes stakes) {
    let_timers_run(stakes.untimed.x.server);
    expect_json(tournament_get(stakes.ladder, ""), 200, "{'status': 'running'}");
    expect_json(tournament_get(stakes.final, ""), 200, "{'status': 'open'}");
    expect_json(tournament_get(stakes.swiss, ""), 200, "{'round': 1}");
    expect_json(match_show(stakes.untimed), 200, "{'status': 'active'}");
}

static void expect_life_to_go_on(Stakes stakes) {
    const Server *server = stakes.untimed.x.server;
    expect_nothing_ended(stakes);
    expect_json(get(stakes.untimed.x, "/v1/leaderboard?game=ultimate"), 200,
                "{'items.0.provisional': false, 'items.1.provisional': false}");
    tournament_await(stakes.final, "waiting_for", "null");
    tournament_await(stakes.swiss, "waiting_for", "null");
    time_pass(server, HOUR_S);
    tournament_await_round(stakes.final, 1);
    tournament_await_round(stakes.swiss, 2);
}

DATE_TEST(a_date_that_is_far_ahead_for_a_while_changes_nothing) {
    Stakes stakes = set_stakes(server);
    time_shift(JUMP_S, 0);
    server_await_log(server, "the date has jumped");
    time_pass(server, HOLD_S - MINUTE_S);
    expect_nothing_ended(stakes);
    /* A result from that time must not count 400 idle days either. */
    Match rated =
        match_start(stakes.untimed.x, stakes.untimed.o, "'game': 'ultimate', 'rated': true");
    match_play(rated, "e5 d4");
    Reply *result = match_act(rated.x, rated.id, "resign");
    require(reply_time_ms(result, "finished_at") -
                    reply_time_ms(match_show(stakes.untimed), "created_at") <
                HOUR_S * 1000L,
            "%s", reply_describe(result));
    time_shift(-JUMP_S, 0);
    time_pass(server, 2 * MINUTE_S);
    expect_life_to_go_on(stakes);
    server_verify(server);
}

DATE_TEST(what_is_made_while_the_date_is_far_behind_does_not_expire_when_it_is_back) {
    time_shift(-JUMP_S, 0);
    Match match = match_of_ada_and_bob(server);
    time_shift(JUMP_S, 0);
    let_timers_run(server);
    expect_json(match_show(match), 200, "{'status': 'active'}");
}

DATE_TEST(a_new_date_that_holds_is_followed) {
    Stakes stakes = set_stakes(server);
    time_shift(JUMP_S, 0);
    server_await_log(server, "the date has jumped");
    time_pass(server, HOLD_S);
    tournament_await_end(stakes.ladder);
    await_value(server, text("/v1/matches/%s", stakes.untimed.id), "status", "'aborted'");
    expect_json(tournament_get(stakes.final, ""), 200, "{'waiting_for': 'entrants'}");
}

DATE_TEST(a_start_with_a_date_that_is_far_ahead_changes_nothing) {
    Stakes stakes = set_stakes(server);
    time_shift(JUMP_S, 0);
    for (int starts = 0; starts < 2; starts++) {
        server_restart(server);
        entrant_attend(server, 1);
        time_pass(server, LOOK_S);
        expect_nothing_ended(stakes);
    }
    time_shift(-JUMP_S, 0);
    time_pass(server, LOOK_S);
    expect_life_to_go_on(stakes);
    server_verify(server);
}

DATE_TEST(after_weeks_away_new_events_run_at_once_and_old_matches_expire_soon) {
    Match untimed = match_of_ada_and_bob(server);
    server_stop(server);
    time_pass(server, 40 * DAY_S);
    server_restart(server);
    Tournament cup = tournament_start(server, 4, "");
    tournament_favourites_win(cup, 1);
    tournament_await_round(cup, 2);
    expect_json(match_show(untimed), 200, "{'status': 'active'}");
    time_pass(server, HOLD_S);
    await_value(server, text("/v1/matches/%s", untimed.id), "status", "'aborted'");
}

static void be_down_for(Server *server, long seconds) {
    server_kill(server);
    time_pass(server, seconds);
    server_restart(server);
    let_timers_run(server);
}

static void expect_waiting(Tournament cup, int round) {
    time_pass(cup.organiser.server, LOOK_S);
    let_timers_run(cup.organiser.server);
    expect_json(tournament_get(cup, ""), 200, "{'waiting_for': 'entrants', 'round': %d}", round);
}

DATE_TEST(what_fell_due_in_a_long_outage_waits_for_half_of_its_people) {
    Tournament final = scheduled(server, 4), swiss = between_rounds(server);
    for (int level = 1; level <= 4; level++)
        expect_status(tournament_act(final, final.organiser, "join", text("'computer': %d", level)),
                      200);
    be_down_for(server, OUTAGE_S);
    expect_waiting(final, 0);
    be_down_for(server, 1);
    entrant_attend(server, 1);
    expect_waiting(final, 0);
    expect_waiting(swiss, 1);
    expect_named(tamper_and_verify(server, "UPDATE work SET kind = kind + 100"), final.id);
    run_sql(server->db, "UPDATE work SET kind = kind - 100");
    server_restart(server);
    entrant_attend(server, 1);
    entrant_attend(server, 4);
    expect_json(tournament_await_round(final, 1), 200, "{'waiting_for': null}");
    expect_json(tournament_await_round(swiss, 2), 200, "{'waiting_for': null}");
    server_verify(server);
}

DATE_TEST(the_organiser_may_begin_it_or_put_it_off) {
    Tournament begun = scheduled(server, 2), put_off = scheduled(server, 2);
    Tournament resumed = between_rounds(server), paused = between_rounds(server);
    be_down_for(server, OUTAGE_S);
    expect_json(tournament_act(begun, begun.organiser, "start", ""), 200,
                "{'round': 1, 'waiting_for': null}");
    expect_json(tournament_change(put_off, "'name': 'Late'"), 200, "{'waiting_for': 'entrants'}");
    expect_json(tournament_change(put_off, text("'starts_at': '%s'", date_in(OUTAGE_S + HOUR_S))),
                200, "{'waiting_for': null}");
    expect_waiting(resumed, 1);
    expect_status(tournament_act(resumed, resumed.organiser, "resume", ""), 200);
    tournament_await_round(resumed, 2);
    expect_json(tournament_act(paused, paused.organiser, "pause", ""), 200,
                "{'paused': true, 'waiting_for': null}");
    time_pass(server, HOUR_S + 1);
    tournament_await_round(put_off, 1);
    expect_json(tournament_get(paused, ""), 200, "{'round': 1}");
    server_verify(server);
}

DATE_TEST(a_short_outage_holds_nothing_back_and_nor_does_an_earlier_one) {
    Tournament cup =
        tournament_open(server, 2, text("'starts_at': '%s'", date_in(OUTAGE_S + HOUR_S)));
    be_down_for(server, OUTAGE_S);
    time_pass(server, HOUR_S - MINUTE_S);
    let_timers_run(server);
    be_down_for(server, 2 * MINUTE_S);
    tournament_await_round(cup, 1);
}

DATE_TEST(a_machine_that_slept_has_had_an_outage_and_its_old_connections_prove_nothing) {
    Tournament cup = scheduled(server, 2);
    entrant_attend(server, 1);
    entrant_attend(server, 2);
    time_sleep_machine(OUTAGE_S);
    let_timers_run(server);
    expect_waiting(cup, 0);
    entrant_attend(server, 2);
    tournament_await_round(cup, 1);
}

DATE_TEST(a_connection_that_outlasts_a_sleep_by_minutes_counts_again) {
    Tournament cup = scheduled(server, 2);
    entrant_attend(server, 1);
    time_sleep_machine(OUTAGE_S);
    let_timers_run(server);
    for (int i = 0; i < 6; i++)
        time_pass(server, MINUTE_S / 2);
    tournament_await_round(cup, 1);
}

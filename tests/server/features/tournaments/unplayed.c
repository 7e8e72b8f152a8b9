/* Games that end unplayed count against their organiser. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

#define ADMIN_TOKEN "an-admin-token-for-tests"
#define UNPLAYED_TEST(name)                                                                        \
    SCOPED_TEST(unplayed, name, Server *server,                                                    \
                server_start_shifted(                                                              \
                    (ServerOptions){.rate_limit = true, .flags = {"--admin-token", ADMIN_TOKEN}}))

enum { AT_ONCE = 5000, STOPPING_LEAD = 200 };

static long count_games(Tournament cup) {
    return ask_number(cup.organiser.server->db,
                      text("SELECT count(*) FROM matches WHERE tournament ="
                           " (SELECT pk FROM tournaments WHERE id = '%s')",
                           cup.id));
}

static Reply *withdraw(Tournament cup, int number) {
    return expect_status(tournament_act(cup, entrant(cup.organiser.server, number), "withdraw", ""),
                         200);
}

/* As if so many of their games had just ended unplayed. */
static void owe(Client organiser, long games) {
    const char *db = organiser.server->db;
    const char *charge = text("UPDATE players SET unplayed_paid_ms = %ld +"
                              " (SELECT play_clock_ms FROM site) WHERE name = '%s'",
                              games * 1000, organiser.name);
    cr_assert_eq(run_sql(db, charge), 1);
}

/* All of its 1,500 games are forfeits, of which the first 300 are over. */
static Tournament abandoned_event(const Server *server) {
    Tournament cup = tournament_start(server, 6, "'games_per_pairing': 100");
    expect_status(tournament_act(cup, cup.organiser, "pause", ""), 200);
    for (int number = 1; number <= 5; number++)
        withdraw(cup, number);
    cr_assert_gt(count_games(cup), STOPPING_LEAD);
    return cup;
}

static Client admin(const Server *server) {
    return with_token(anonymous(server), ADMIN_TOKEN);
}

static void suspend(Client player, bool suspended) {
    expect_status(request(admin(player.server), "PATCH", text("/v1/players/%s", player.name),
                          suspended ? "suspended=true" : "suspended=false"),
                  200);
}

UNPLAYED_TEST(an_organiser_has_5000_and_then_one_a_second_across_restarts) {
    long start_ms = now_ms();
    Tournament cup = tournament_start(server, 4, "'games_per_pairing': 100");
    owe(cup.organiser, AT_ONCE - 48); /* with its first two games, there is room for 50 */
    expect_json(withdraw(cup, 1), 200, "{'waiting_for': 'allowance'}");
    server_restart(server);
    long games = count_games(cup), refilled = (now_ms() - start_ms) / 1000 + 1;
    require(games >= 50 && games <= 50 + refilled + 1, "there are %ld games", games);
    time_pass(server, 20);
    while (count_games(cup) < 70)
        sleep_ms(10);
    cr_assert_leq(count_games(cup), 70 + (now_ms() - start_ms) / 1000 + 2);
    time_pass(server, 100);
    tournament_await(cup, "waiting_for", "null");
    cr_assert_eq(count_games(cup), 101);
    server_verify(server);
}

UNPLAYED_TEST(past_the_allowance_requests_are_answered_and_other_organisers_go_on) {
    Tournament cup = tournament_start(server, 4, "'games_per_pairing': 100");
    Match under_way = tournament_match(cup, 1);
    owe(cup.organiser, 2L * AT_ONCE);
    withdraw(cup, 1);
    expect_json(match_show(under_way), 200, "{'result.reason': 'forfeit'}");
    withdraw(cup, 2);
    expect_json(get(cup.organiser, "/v1/matches?status=active"), 200, "{'items': []}");
    cr_assert_eq(count_games(cup), 2);

    Tournament second = {reply_text(tournament_create(cup.organiser, ""), "id"), cup.organiser};
    for (int number = 5; number <= 6; number++)
        expect_status(tournament_act(second, entrant(server, number), "join", ""), 200);
    expect_json(tournament_act(second, cup.organiser, "start", ""), 200,
                "{'round': 1, 'waiting_for': 'allowance'}");
    expect_json(tournament_get(second, "rounds"), 200, "{'items.0.pairings.0.matches': []}");
    cr_assert_eq(count_games(tournament_start(server, 2, "")), 1);
    expect_json(tournament_act(cup, cup.organiser, "cancel", ""), 200,
                "{'status': 'cancelled', 'waiting_for': null}");
    time_pass(server, AT_ONCE + 10);
    tournament_win(second, 5);
    tournament_await_end(second);
    server_verify(server);
}

static long paid_ms(Tournament cup) {
    return ask_number(
        cup.organiser.server->db,
        text("SELECT unplayed_paid_ms FROM players WHERE name = '%s'", cup.organiser.name));
}

UNPLAYED_TEST(games_that_are_played_cost_nothing_but_those_of_two_computers_do) {
    Tournament people = tournament_open(server, 2, ""), machines = tournament_open(server, 0, "");
    for (int level = 1; level <= 2; level++)
        tournament_act(machines, machines.organiser, "join", text("'computer': %d", level));
    owe(people.organiser, 1000);
    owe(machines.organiser, 1000);
    long people_ms = paid_ms(people), machines_ms = paid_ms(machines);
    expect_status(tournament_act(people, people.organiser, "start", ""), 200);
    match_play(tournament_match(people, 1), "e5 d4");
    tournament_win(people, 1);
    cr_assert_eq(paid_ms(people), people_ms);
    expect_status(tournament_act(machines, machines.organiser, "start", ""), 200);
    tournament_await_end(machines);
    cr_assert_eq(paid_ms(machines), machines_ms + 1000);
}

UNPLAYED_TEST(a_round_that_nobody_attends_cannot_overdraw_it) {
    long start_ms = now_ms();
    Tournament cup = tournament_open(server, 60, "");
    owe(cup.organiser, AT_ONCE - 5);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    long games = count_games(cup);
    require(games >= 5 && games <= 5 + (now_ms() - start_ms) / 1000 + 1, "there are %ld games",
            games);
}

UNPLAYED_TEST(a_suspension_holds_such_an_event_until_it_is_lifted) {
    Tournament cup = abandoned_event(server);
    suspend(cup.organiser, true);
    expect_status(tournament_act(cup, admin(server), "resume", ""), 200);
    expect_json(tournament_await(cup, "waiting_for", "'organiser'"), 200, "{'round': 2}");
    cr_assert_eq(count_games(cup), 300);
    suspend(cup.organiser, false);
    tournament_await(cup, "round", "3");
}

UNPLAYED_TEST(a_removal_cancels_such_an_event) {
    Tournament cup = abandoned_event(server);
    expect_status(
        request(admin(server), "DELETE", text("/v1/players/%s", cup.organiser.name), NULL), 204);
    cup.organiser = admin(server);
    expect_json(tournament_get(cup, ""), 200, "{'status': 'cancelled'}");
    server_verify(server);
}

UNPLAYED_TEST(an_event_that_is_deserted_after_its_organiser_has_gone_is_cancelled_too) {
    Tournament cup = tournament_start(server, 6, "'games_per_pairing': 100");
    expect_status(request(cup.organiser, "DELETE", "/v1/me", NULL), 204);
    cup.organiser = admin(server);
    expect_json(withdraw(cup, 1), 200, "{'status': 'running'}");
    expect_json(withdraw(cup, 2), 200, "{'status': 'running'}");
    expect_json(withdraw(cup, 3), 200, "{'status': 'cancelled'}");
    server_verify(server);
}

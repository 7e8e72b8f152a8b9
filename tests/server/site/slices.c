/* Work that can grow is done in slices, and yet each request answers with its effect stored. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

enum { STATEMENTS_PER_SLICE = 500 };

/* A transaction gives all that it writes one time. */
static void expect_sliced(const Server *server, const char *time, int statements_each) {
    long most = ask_number(server->db, text("SELECT count(*) FROM matches WHERE %s > 0 GROUP BY %s"
                                            " ORDER BY 1 DESC LIMIT 1",
                                            time, time));
    require(most > 0 && most <= STATEMENTS_PER_SLICE / statements_each + 1,
            "one transaction wrote %ld matches", most);
}

static long count_matches(const Server *server, const char *condition) {
    return ask_number(server->db, text("SELECT count(*) FROM matches WHERE %s", condition));
}

static void withdraw(Tournament cup, int number) {
    expect_status(tournament_act(cup, entrant(cup.organiser.server, number), "withdraw", ""), 200);
}

SERVER_TEST(slices, a_withdrawal_answers_once_its_hundred_games_are_forfeited) {
    Tournament cup = tournament_start(server, 4, "'games_per_pairing': 100");
    withdraw(cup, 1);
    cr_assert_eq(count_matches(server, "reason = 'forfeit'"), 100);
    withdraw(cup, 2);
    cr_assert_eq(count_matches(server, "reason = 'forfeit' AND round = 1"), 200);
    withdraw(cup, 3);
    tournament_await_end(cup);
    cr_assert_eq(count_matches(server, "reason = 'forfeit'"), 600);
    expect_column(cup, "points", "4:300 3:100 1:0 2:0");
    expect_sliced(server, "created_at", 12);
    server_verify(server);
}

SERVER_TEST(slices, a_crash_between_two_loses_and_doubles_nothing) {
    Tournament cup = tournament_start(server, 6, "'games_per_pairing': 100");
    for (int number = 2; number <= 6; number++)
        withdraw(cup, number);
    for (int crash = 0; crash < 3; crash++) {
        server_kill(server);
        require(crash || count_matches(server, "status = 2") < 1500, "it was all done at once");
        server_verify(server);
        server_restart(server);
    }
    expect_json(tournament_await_end(cup), 200, "{'round': 5}");
    cr_assert_eq(count_matches(server, "status = 2"), 1500);
    server_verify(server);
    cr_assert_eq(ask_number(server->db, "SELECT count(*) FROM work"), 0);
}

SERVER_TEST(slices, a_round_shows_whole_and_a_cancellation_answers_with_all_of_it_aborted) {
    enum { BOARDS = 100 };
    Tournament cup = tournament_start(server, 2 * BOARDS, "'format': 'swiss', 'rounds': 3");
    cr_assert_eq(count_matches(server, "status = 1"), BOARDS);
    tournament_favourites_win(cup, 1);
    tournament_await_round(cup, 2);
    cr_assert_eq(count_matches(server, "status = 1"), BOARDS);
    expect_json(tournament_act(cup, cup.organiser, "cancel", ""), 200, "{'status': 'cancelled'}");
    cr_assert_eq(count_matches(server, "status = 3"), BOARDS);
    server_verify(server);
}

SERVER_TEST(slices, a_removal_answers_once_every_match_is_left) {
    Tournament cup = tournament_start(server, 2, "'games_per_pairing': 50");
    Client leaver = entrant(server, 1);
    matches_create(leaver, 400, "'game': 'ultimate'");
    expect_status(request(leaver, "DELETE", "/v1/me", NULL), 204);
    cr_assert_eq(count_matches(server, "status = 3"), 400);
    expect_json(tournament_get(cup, ""), 200, "{'status': 'finished'}");
    expect_sliced(server, "finished_at", 3);
    server_verify(server);
}

SERVER_TEST(slices, verify_finds_games_that_nothing_will_make) {
    Tournament cup = tournament_start(server, 2, "");
    expect_named(tamper_and_verify(server, "UPDATE pairings SET need = 3"), cup.id);
}

SERVER_TEST(slices, players_take_turns_at_the_computer) {
    enum { MATCHES = 100 };
    Client guest = sign_up(server, "guest"), ada = sign_up(server, "ada");
    matches_create(guest, MATCHES, "'game': 'ultimate', 'side': 'o', 'computer': 8");
    Reply *match = match_create(ada, "'game': 'ultimate', 'side': 'o', 'computer': 5");
    expect_json(request_await(poll_begin(ada, reply_text(match, "id"), 1)), 200, "{'ply': 1}");
    require(count_matches(server, "moves = ''") > MATCHES / 2, "ada waited for the guest's");
}

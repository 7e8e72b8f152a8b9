/* Nobody escapes a rated loss by leaving, or is raised by accounts that are made to lose. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

#define RATED "'game': 'ultimate', 'rated': true"
#define TIMED RATED ", 'clock': {'per_move_ms': 600000}"
#define ADMIN_TOKEN "the-admin-token"

typedef enum { RESIGN, TIME_OUT, SUSPENSION, REMOVAL, WITHDRAWAL, DISQUALIFICATION, WAYS } Way;

static Server *start(void) {
    return server_start_shifted((ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN}});
}

/* Two newcomers play these moves, and x, who is then to move, leaves. Returns the ended match. */
static Reply *leave_after(const Server *server, Way way, const char *moves) {
    Client first = sign_up(server, text("first%d", way));
    Client second = sign_up(server, text("second%d", way));
    Tournament cup = {0};
    Match match;
    if (way >= WITHDRAWAL) {
        cup = tournament_open(server, 0, "'rated': true");
        expect_status(tournament_act(cup, first, "join", ""), 200);
        expect_status(tournament_act(cup, second, "join", ""), 200);
        expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
        Reply *games = expect_json(get(first, "/v1/matches?tournament=%s", cup.id), 200,
                                   "{'items.0.you': 'x'}");
        match = (Match){reply_text(games, "items.0.id"), first, second};
    } else {
        match = match_start(first, second, TIMED);
    }
    match_play(match, moves);
    if (way == RESIGN)
        expect_status(match_act(first, match.id, "resign"), 200);
    if (way == SUSPENSION)
        expect_status(request(with_token(first, ADMIN_TOKEN), "PATCH",
                              text("/v1/players/%s", first.name), "suspended=true"),
                      200);
    if (way == TIME_OUT || way == SUSPENSION)
        time_pass(server, 601);
    if (way == REMOVAL)
        expect_status(request(first, "DELETE", "/v1/me", NULL), 204);
    if (way == WITHDRAWAL)
        expect_status(tournament_act(cup, first, "withdraw", ""), 200);
    if (way == DISQUALIFICATION)
        expect_status(tournament_act(cup, cup.organiser, "withdraw",
                                     text("'player': '%s', 'disqualify': true", first.name)),
                      200);
    return await_value(server, text("/v1/matches/%s", match.id), "status", "'finished'");
}

PROCESS_TEST(fairness, every_way_of_leaving_is_a_rated_loss) {
    Server *server = start();
    for (Way way = 0; way < WAYS; way++)
        expect_json(leave_after(server, way, TWELVE_PLIES), 200,
                    "{'rating_change': {'x': -162.31, 'o': 162.31}}");
    server_verify(server);
}

PROCESS_TEST(fairness, every_way_of_giving_up_early_costs_a_newcomer_and_gains_nothing) {
    Server *server = start();
    for (Way way = 0; way < WAYS; way++)
        expect_json(leave_after(server, way, "f7 h2 d4 b3 f8 i5 i4 g3 a8 c5"), 200,
                    "{'rating_change': {'x': -162.31, 'o': 0}}");
    server_verify(server);
}

static Match resign_after(Client winner, Client loser, const char *moves) {
    Match match = match_start(winner, loser, RATED);
    match_play(match, moves);
    expect_status(match_act(loser, match.id, "resign"), 200);
    return match;
}

static void settle(Client ada, Client bob) {
    for (int i = 0; i < 16; i++)
        resign_after(i % 2 ? ada : bob, i % 2 ? bob : ada, TWELVE_PLIES);
}

SERVER_TEST(fairness, guests_who_resign_at_once_leave_the_winner_where_they_were) {
    Client ada = sign_up(server, "ada");
    for (int number = 1; number <= 56; number++)
        resign_after(ada, entrant(server, number), "e5 d4");
    expect_json(get(ada, "/v1/me"), 200,
                "{'scores.ultimate.won': 56, 'scores.ultimate.rating': 1500,"
                " 'scores.ultimate.rating_deviation': 350}");
    expect_json(get(ada, "/v1/players/ada/ratings?game=ultimate"), 200, "{'items': []}");
    expect_json(get(ada, "/v1/leaderboard?game=ultimate&limit=200"), 200,
                "{'items.#': 56, 'items.0.rating': 1337.69}");
    server_verify(server);
}

PROCESS_TEST(fairness, such_wins_do_not_keep_an_idle_rating_settled) {
    Server *server = start();
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    settle(ada, bob);
    for (int number = 1; number <= 4; number++) {
        time_pass(server, 100L * DAY_S);
        resign_after(ada, entrant(server, number), "e5 d4");
    }
    Reply *idle = expect_json(get(ada, "/v1/me"), 200, "{'scores.ultimate.provisional': true}");
    expect_same(idle, get(bob, "/v1/me"), "scores.ultimate.rating_deviation");
    resign_after(ada, bob, TWELVE_PLIES);
    server_verify(server);
}

SERVER_TEST(fairness, a_settled_opponent_who_gives_up_early_is_worth_points) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    settle(ada, bob);
    Reply *result = match_show(resign_after(sign_up(server, "cy"), bob, "e5 d4"));
    cr_assert_gt(reply_real(result, "rating_change.x"), 100);
    cr_assert_lt(reply_real(result, "rating_change.o"), 0);
    server_verify(server);
}

SERVER_TEST(fairness, quick_draws_settle_nobody) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    for (int i = 0; i < 30; i++) {
        Match match = match_start(ada, bob, RATED);
        match_play(match, "e5 d4");
        expect_status(post(ada, match_path(match.id, "draw"), "action=offer"), 200);
        expect_status(post(bob, match_path(match.id, "draw"), "action=accept"), 200);
    }
    expect_json(get(ada, "/v1/leaderboard?game=ultimate"), 200,
                "{'items.0.provisional': true, 'items.1.provisional': true}");
    server_verify(server);
}

/* As if an earlier release had stored it: it moved nothing, and no match has the present rule. */
PROCESS_TEST(fairness, verify_judges_a_forfeit_by_the_rule_of_its_time) {
    Server *server = start();
    const char *id = reply_text(leave_after(server, WITHDRAWAL, TWELVE_PLIES), "id");
    server_stop(server);
    run_sql(server->db, "DELETE FROM ratings");
    run_sql(server->db, "DELETE FROM rating_points");
    run_sql(server->db, "DELETE FROM rating_bands");
    const char *unrate = "UPDATE matches SET rating_rule = 0, x_rating_change = 0,"
                         " o_rating_change = 0 WHERE id = '%s'";
    run_sql(server->db, text_replace(unrate, "%s", id));
    server_verify(server);
    server_restart(server);
    leave_after(server, RESIGN, TWELVE_PLIES);
    id = reply_text(leave_after(server, DISQUALIFICATION, TWELVE_PLIES), "id");
    expect_named(tamper_and_verify(server, text_replace(unrate, "%s", id)), id);
}

SERVER_TEST(fairness, ratings_go_on_from_a_backup_across_the_gap_in_seqs) {
    only_on_sqlite("PostgreSQL is backed up by its own tools");
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *backup = text("%s.old", server->db);
    Match kept = resign_after(ada, bob, TWELVE_PLIES);
    expect_exit(morpion("backup", "--db", server->db, "--to", backup), 0);
    resign_after(ada, bob, TWELVE_PLIES);
    server_stop(server);
    server->db = server->options.db = backup;
    server_restart(server);
    Match later = resign_after(bob, ada, TWELVE_PLIES);
    expect_json(get(ada, "/v1/players/ada/ratings?game=ultimate"), 200,
                "{'items.#': 2, 'items.0.match': '%s', 'items.1.match': '%s'}", later.id, kept.id);
    const char *tampering =
        text("UPDATE matches SET x_rating_change = 1 WHERE id = '%s'", later.id);
    expect_named(tamper_and_verify(server, tampering), later.id);
}

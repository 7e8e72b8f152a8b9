/* Rated matches and the leaderboard. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

#define RATED "'game': 'ultimate', 'rated': true"

static Match beat(Client winner, Client loser, const char *settings) {
    Match match = match_start(winner, loser, settings);
    match_play(match, TWELVE_PLIES);
    expect_status(match_act(loser, match.id, "resign"), 200);
    return match;
}

static void expect_near(const Reply *reply, const char *path, double wanted) {
    double found = reply_real(reply, path);
    require(found > wanted - 0.5 && found < wanted + 0.5, "%s is not %g in\n%s", path, wanted,
            reply_describe(reply));
}

static void expect_rating(Client player, const char *game, double rating, double deviation) {
    Reply *me = get(player, "/v1/me");
    expect_near(me, text("scores.%s.rating", game), rating);
    expect_near(me, text("scores.%s.rating_deviation", game), deviation);
}

SERVER_TEST(ratings, a_win_moves_both_once_and_in_that_game_only) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Match match = beat(ada, bob, RATED);
    server_kill(server);
    server_restart(server);
    expect_json(match_act(bob, match.id, "resign"), 200, "{'rated': true}");
    expect_rating(ada, "ultimate", 1662.31, 290.32);
    expect_rating(bob, "ultimate", 1337.69, 290.32);
    expect_rating(ada, "tempest", 1500, 350);
    expect_json(get(bob, "/v1/players/ada"), 200, "{'scores.ultimate.provisional': true}");
    expect_json(get(bob, "/v1/leaderboard?game=tempest"), 200, "{'items': []}");
    expect_json(match_act(bob, match.id, "rematch"), 201, "{'rated': true}");
    server_verify(server);
}

SERVER_TEST(ratings, unrated_and_one_ply_matches_are_only_counted) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    beat(ada, bob, "'game': 'ultimate'");
    Match brief = match_start(ada, bob, RATED);
    match_play(brief, "e5");
    expect_status(match_act(bob, brief.id, "resign"), 200);
    expect_rating(ada, "ultimate", 1500, 350);
    expect_json(get(ada, "/v1/me"), 200, "{'scores.ultimate.won': 2}");
    expect_json(get(ada, "/v1/leaderboard?game=ultimate"), 200, "{'items': []}");
    expect_json(get(ada, "/v1/matches?rated=true"), 200, "{'items.#': 1, 'items.0.id': '%s'}",
                brief.id);
}

SERVER_TEST(ratings, need_two_people_and_shuffled_tiles) {
    Client ada = sign_up(server, "ada");
    expect_invalid(match_create(ada, RATED ", 'team_size': 2"), "rated");
    expect_invalid(match_create(ada, RATED ", 'computer': 1"), "rated");
    expect_invalid(match_create(ada, text("'game': 'tempest', 'rated': true, 'options': %s",
                                          tempest_won_on_points.options)),
                   "rated");
}

SERVER_TEST(ratings, matchmaking_keeps_rated_and_unrated_apart) {
    expect_status(post(entrant(server, 1), "/v1/matchmaking", "{" RATED "}"), 201);
    expect_status(post(entrant(server, 2), "/v1/matchmaking", "game=ultimate"), 201);
    expect_json(post(entrant(server, 3), "/v1/matchmaking", "{" RATED "}"), 200,
                "{'rated': true, 'creator': 'p1'}");
}

SERVER_TEST(ratings, a_rated_tournament_moves_them) {
    Tournament cup = tournament_start(server, 2, "'rated': true");
    match_play(tournament_match(cup, 1), "e5 d4");
    expect_rating(tournament_draw(cup, 1).x, "ultimate", 1500, 290.32);
    server_verify(server);
}

SERVER_TEST(ratings, results_that_race_all_count) {
    Client ada = sign_up(server, "ada");
    Match matches[12];
    Reply *resignations[COUNT_OF(matches)];
    for (int i = 0; i < COUNT_OF(matches); i++) {
        matches[i] = match_start(ada, entrant(server, 1 + i % 3), RATED);
        match_play(matches[i], TWELVE_PLIES);
    }
    for (int i = 0; i < COUNT_OF(matches); i++)
        resignations[i] = request_begin(match_mover(matches[i], i), "POST",
                                        match_path(matches[i].id, "resign"), NULL);
    require(requests_count_status(resignations, COUNT_OF(matches), 200) == COUNT_OF(matches),
            "a resignation was refused");
    server_verify(server);
}

/* Requires each row's rank of its player's own route too. */
static void expect_ranks_agree(Client reader, int count) {
    Reply *board =
        expect_json(get(reader, "/v1/leaderboard?game=ultimate"), 200, "{'items.#': %d}", count);
    for (int i = 0; i < count; i++)
        expect_json(get(reader, "/v1/players/%s/rank?game=ultimate",
                        reply_text(board, text("items.%d.name", i))),
                    200, "{'rank': %d, 'out_of': %d}", i + 1, count);
}

SERVER_TEST(ratings, the_leaderboard_puts_settled_ones_first_and_pages_through_ties) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    for (int i = 0; i < 16; i++)
        beat(i % 2 ? ada : bob, i % 2 ? bob : ada, RATED);
    for (int number = 1; number <= 3; number++)
        beat(entrant(server, number), entrant(server, number + 3), RATED);
    Reply *whole = expect_json(
        get(ada, "/v1/leaderboard?game=ultimate"), 200,
        "{'items.#': 8, 'items.0.name': 'ada', 'items.0.rank': 1, 'items.0.provisional': false, "
        "'items.0.played': 16, 'items.0.won': 8, 'items.0.drawn': 0, 'items.0.lost': 8, "
        "'items.1.name': 'bob', 'items.2.rank': 3, 'items.2.provisional': true}");
    expect_near(whole, "items.4.rating", 1662.31);
    expect_ranks_agree(ada, 8);
    expect_json(get(ada, "/v1/players/ada/rank?game=tempest"), 200, "{'rank': null, 'out_of': 0}");
    for (int limit = 1; limit <= 3; limit += 2) {
        Reply *page = NULL;
        for (int i = 0; i < 8; i++) {
            if (i % limit == 0)
                page = get(ada, "/v1/leaderboard?game=ultimate&limit=%d%s", limit,
                           page ? text("&cursor=%s", reply_text(page, "next_cursor")) : "");
            expect_json(page, 200, "{'items.%d': %s}", i % limit,
                        reply_dump(whole, text("items.%d", i)));
        }
        expect_json(page, 200, "{'next_cursor': null}");
    }
}

SERVER_TEST(ratings, the_leaderboard_needs_a_game_and_leaves_out_removed_players) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    beat(ada, bob, RATED);
    /* The removal resigns this one, which rates her once more. */
    match_play(match_start(ada, bob, RATED), "e5 d4");
    expect_invalid(get(bob, "/v1/leaderboard"), "game");
    expect_invalid(get(bob, "/v1/leaderboard?game=ultimate&cursor=nonsense"), "cursor");
    expect_status(request(ada, "DELETE", "/v1/me", NULL), 204);
    expect_json(get(bob, "/v1/leaderboard?game=ultimate"), 200,
                "{'items.#': 1, 'items.0.name': 'bob', 'items.0.rank': 1}");
    expect_ranks_agree(bob, 1);
    server_verify(server);
}

SERVER_TEST(ratings, one_that_has_run_away_hangs_nothing_and_starts_afresh) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    beat(ada, bob, RATED);
    server_stop(server);
    run_sql(server->db, "UPDATE ratings SET rating = (rating - 1500) * 1e6, deviation = 1e6, "
                        "volatility = 1e4");
    server_restart(server);
    beat(bob, ada, RATED);
    expect_rating(ada, "ultimate", 1338, 290);
    expect_rating(bob, "ultimate", 1662, 290);
}

SERVER_TEST(ratings, verify_finds_a_tampered_one) {
    beat(entrant(server, 1), entrant(server, 2), RATED);
    expect_named(
        tamper_and_verify(server, "UPDATE ratings SET rating = rating + 1 WHERE rating > 1500"),
        "p1");
}

PROCESS_TEST(ratings, ranks_follow_one_that_idles_until_it_is_provisional) {
    Server *server = server_start_in_shifted_time();
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    for (int i = 0; i < 16; i++)
        beat(i % 2 ? ada : bob, i % 2 ? bob : ada, RATED);
    beat(entrant(server, 1), entrant(server, 2), RATED);
    expect_json(get(ada, "/v1/players/p1/rank?game=ultimate"), 200, "{'rank': 3}");
    time_pass(server, 200L * 24 * HOUR_S);
    await_value(server, "/v1/players/bob/rank?game=ultimate", "rank", "3");
    await_value(server, "/v1/players/p1/rank?game=ultimate", "rank", "1");
    expect_ranks_agree(ada, 4);
    server_verify(server);
}

SERVER_TEST(ratings, verify_finds_a_wrong_count_of_ranks) {
    beat(entrant(server, 1), entrant(server, 2), RATED);
    expect_named(tamper_and_verify(server, "UPDATE rating_bands SET players = 2"), "ranks");
}

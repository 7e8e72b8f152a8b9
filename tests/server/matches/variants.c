/* Tempest's variants, wherever the game is played. */
#include "tests/server/programs/bot_fixture.h"
#include "tests/support/tables.h"
#include "tests/support/tournaments.h"

#define OPTIONS                                                                                    \
    "{'points': 3, 'effects': {'mirror': 'fate', 'veil': 'blank'}, 'max_quiet_plies': 12}"
#define VARIANT "'game': 'tempest', 'options': " OPTIONS
#define SHOWN                                                                                      \
    "'options.points': 3, 'options.effects': {'mirror': 'fate', 'veil': 'blank'}, "                \
    "'options.max_quiet_plies': 12"

SERVER_TEST(variants, are_played_kept_replayed_analysed_reviewed_and_exported) {
    Client ada = sign_up(server, "ada");
    Match match = match_start(ada, sign_up(server, "bob"), VARIANT);
    Reply *last = match_show(match);
    for (unsigned seed = 1; !strcmp(reply_text(last, "status"), "active");) {
        int ply = reply_number(last, "ply");
        if (ply == 7)
            server_restart(server);
        last = match_move(match_mover(match, ply), match.id, random_legal_move(last, &seed), ply);
    }
    expect_json(last, 200, "{" SHOWN "}");
    cr_assert_leq(reply_number(last, "state.score.x"), 3);
    Reply *record = ndjson_records(get(ada, "/v1/export")->body.data);
    const char *options = reply_dump(record, "items.0.options");
    expect_same(post(ada, "/v1/games/tempest/replay", "{'options': %s, 'moves': %s}", options,
                     reply_dump(record, "items.0.moves")),
                last, "state");
    expect_json(post(ada, "/v1/games/tempest/analysis",
                     "{'options': %s, 'moves': [], 'time_ms': 10}", options),
                200, "{'candidates.#': 8}");
    expect_json(match_await_review(ada, match.id), 200, "{'items.#': %d}",
                reply_number(last, "ply"));
    expect_mention(csv_records(get(ada, "/v1/export?format=csv")->body.data, ','),
                   "items.0.options", "points=3 effects=mirror:fate,veil:blank max_quiet_plies=12");
    server_verify(server);
}

SERVER_TEST(variants, cannot_be_rated_but_their_defaults_can) {
    Client ada = sign_up(server, "ada");
    const char *const variants[] = {"{'points': 8}", "{'effects': {'veil': 'blank'}}",
                                    "{'max_quiet_plies': 1000}"};
    for (int i = 0; i < COUNT_OF(variants); i++) {
        const char *settings = text("'game': 'tempest', 'rated': true, 'options': %s", variants[i]);
        expect_mention(expect_invalid(match_create(ada, settings), "rated"), "detail", "variant");
        expect_invalid(post(ada, "/v1/matchmaking", "{%s}", settings), "rated");
        expect_invalid(tournament_create(ada, settings), "rated");
    }
    expect_status(match_create(ada, "'game': 'tempest', 'rated': true, 'options': {'points': 9, "
                                    "'effects': {'veil': 'veil'}, 'max_quiet_plies': 0}"),
                  201);
}

SERVER_TEST(variants, have_pools_of_their_own_however_they_are_spelt) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *id = reply_text(post(ada, "/v1/matchmaking", "{" VARIANT "}"), "id");
    expect_status(post(bob, "/v1/matchmaking", "{'game': 'tempest'}"), 201);
    expect_json(post(bob, "/v1/matchmaking",
                     "game=tempest&options.points=3&options.effects.voile=blank&"
                     "options.effects.mirror=destin&options.max_quiet_plies=12"),
                200, "{'id': '%s', " SHOWN "}", id);
}

SERVER_TEST(variants, reach_a_tournaments_matches) {
    Tournament tournament = tournament_start(server, 2, VARIANT ", 'opening_plies': 4");
    expect_json(tournament_get(tournament, ""), 200, "{" SHOWN "}");
    expect_json(match_show(tournament_win(tournament, 1)), 200, "{'ply': 4, " SHOWN "}");
    server_verify(server);
}

SERVER_TEST(variants, the_computer_takes_the_point_that_wins_one) {
    Client ada = sign_up(server, "ada");
    Reply *match = match_create(
        ada, text("'game': 'tempest', 'computer': 8, 'side': 'o', 'opening': %s, 'options': %s",
                  moves_as_list("a1 a2 b1 a3"),
                  text_replace(tempest_won_on_points.options, "'max_plies': 1000", "'points': 1")));
    expect_json(await_value(server, text("/v1/matches/%s", reply_text(match, "id")), "status",
                            "'finished'"),
                200, "{'ply': 5, 'result': {'winner': 'x', 'reason': 'points'}}");
}

PROCESS_TEST(variants, are_played_in_the_arena) {
    const char *out = scratch_path("games.ndjson");
    expect_exit(morpion("arena", "--game", "tempest", "--options",
                        "points=3 effects.mirror=fate effects.veil=blank max_quiet_plies=12",
                        "--games", "2", "--out", out, "level:3", text("json:python3 %s", STARTER)),
                0);
    expect_json(ndjson_records(file_read(out).data), 200,
                "{'items.1.options.points': 3, 'items.1.options.effects.mirror': 'fate'}");
}

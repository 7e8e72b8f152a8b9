/* Creating and joining matches. */
#include "tests/support/harness.h"

static const char *create(Client creator, const char *settings) {
    return reply_text(expect_status(match_create(creator, settings), 201), "id");
}

SERVER_TEST(seats, a_new_match_waits_for_an_opponent) {
    Client ada = sign_up(server, "ada");
    Reply *match = match_create(ada, "'game': 'ultimate', 'side': 'x'");
    expect_json(match, 201,
                "{'game': 'ultimate', 'options': {'tiebreak': 'draw'}, 'status': 'waiting',"
                " 'ply': 0, 'turn': null, 'you': 'x', 'players': {'x': ['ada'], 'o': []},"
                " 'player_ids': {'x': ['%s'], 'o': []}, 'creator': 'ada', 'invited': [],"
                " 'team_size': 1, 'team_order': 'any', 'to_move': [], 'legal_moves': [],"
                " 'last_move': null, 'clock': null, 'draw_offer': null, 'result': null,"
                " 'rated': false, 'tournament': null, 'round': null, 'rematch': null,"
                " 'finished_at': null}",
                reply_text(get(ada, "/v1/me"), "id"));
    expect_time(match, "created_at");
    expect_header(match, "Location", text("/v1/matches/%s", reply_text(match, "id")));
    expect_same(get(ada, "%s", reply_header(match, "Location")), match, "");
}

SERVER_TEST(seats, bad_settings_are_refused_by_name) {
    Client ada = sign_up(server, "ada");
    expect_invalid(match_create(ada, ""), "game");
    expect_invalid(match_create(ada, "'game': 'chess'"), "game");
    expect_invalid(match_create(ada, "'game': 'ultimate', 'side': 'z'"), "side");
    expect_invalid(match_create(ada, "'game': 'ultimate', 'opponent': 'nobody'"), "opponent");
    expect_invalid(match_create(ada, "'game': 'ultimate', 'opponent': 'ADA'"), "opponent");
    expect_json(get(ada, "/v1/matches"), 200, "{'items': []}");
}

/* Forty fair tosses come out all alike once in 500 billion runs. */
SERVER_TEST(seats, the_side_is_random_unless_chosen) {
    Client ada = sign_up(server, "ada");
    const char *settings[] = {"'game': 'ultimate'", "'game': 'ultimate', 'side': 'random'"};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        int as_x = 0;
        for (int toss = 0; toss < 40; toss++)
            as_x += strcmp(reply_text(match_create(ada, settings[i]), "you"), "x") == 0;
        require(as_x > 0 && as_x < 40, "%d of 40 as x with %s", as_x, settings[i]);
    }
}

SERVER_TEST(seats, tiles_are_shuffled_and_reported) {
    Client ada = sign_up(server, "ada");
    const char *first = reply_dump(match_create(ada, "'game': 'tempest'"), "options.tiles");
    int different = 0;
    for (int i = 0; i < 3; i++) {
        Reply *match =
            expect_json(match_create(ada, "'game': 'tempest'"), 201, "{'state.tiles.#': 9}");
        expect_json(match, 201, "{'options.tiles': %s}", reply_dump(match, "state.tiles"));
        different += strcmp(reply_dump(match, "options.tiles"), first) != 0;
    }
    cr_assert_gt(different, 0);
}

SERVER_TEST(seats, joining_takes_the_free_side_and_starts_the_match) {
    Reply *created = match_create(sign_up(server, "ada"), "'game': 'ultimate', 'side': 'o'");
    Reply *joined = match_act(sign_up(server, "bob"), reply_text(created, "id"), "join");
    expect_json(joined, 200,
                "{'status': 'active', 'you': 'x', 'players': {'x': ['bob'], 'o': ['ada']},"
                " 'turn': 'x', 'to_move': ['bob'], 'legal_moves.#': 81, 'version': %d}",
                reply_number(created, "version") + 1);
}

SERVER_TEST(seats, a_joiner_may_ask_for_a_side) {
    const char *id = create(sign_up(server, "ada"), "'game': 'ultimate', 'side': 'x'");
    Client bob = sign_up(server, "bob");
    expect_invalid(post(bob, match_path(id, "join"), "side=z"), "side");
    expect_problem(post(bob, match_path(id, "join"), "side=x"), 409, "match_full");
    expect_json(post(bob, match_path(id, "join"), "side=o"), 200, "{'you': 'o'}");
}

SERVER_TEST(seats, joining_again_changes_nothing) {
    Match match = match_of_ada_and_bob(server);
    Reply *before = match_show(match);
    expect_json(match_act(match.o, match.id, "join"), 200, "{'you': 'o'}");
    expect_same(match_show(match), before, "");
}

SERVER_TEST(seats, the_creator_cannot_take_both) {
    Client ada = sign_up(server, "ada");
    const char *id = create(ada, "'game': 'ultimate', 'side': 'x'");
    expect_json(match_act(ada, id, "join"), 200, "{'status': 'waiting', 'players.o': []}");
}

SERVER_TEST(seats, a_third_player_finds_the_match_full) {
    Match match = match_of_ada_and_bob(server);
    Reply *refusal = match_act(sign_up(server, "eve"), match.id, "join");
    expect_json(expect_problem(refusal, 409, "match_full"), 409,
                "{'match.players': {'x': ['ada'], 'o': ['bob']}, 'match.you': null}");
}

SERVER_TEST(seats, only_the_invited_player_may_join) {
    Client ada = sign_up(server, "ada");
    Client bob = sign_up(server, "bob");
    const char *id = create(ada, "'game': 'ultimate', 'side': 'x', 'opponent': 'bob'");
    server_restart(server);
    expect_json(get(bob, "/v1/matches/%s", id), 200,
                "{'status': 'waiting', 'invited': ['bob'], 'players.o': [], 'you': null}");
    expect_problem(match_act(sign_up(server, "eve"), id, "join"), 403, "not_invited");
    expect_json(match_act(bob, id, "join"), 200, "{'status': 'active', 'invited': [], 'you': 'o'}");
}

SERVER_TEST(seats, an_aborted_match_cannot_be_joined) {
    Client ada = sign_up(server, "ada");
    const char *id = create(ada, "'game': 'ultimate'");
    expect_status(match_act(ada, id, "abort"), 200);
    expect_problem(match_act(sign_up(server, "bob"), id, "join"), 409, "match_over");
}

SERVER_TEST(seats, an_unknown_match_is_not_found) {
    Client ada = sign_up(server, "ada");
    const char *ids[] = {"AAAAAAAAAA", "x", text_repeat("A", 500)};
    for (int i = 0; i < COUNT_OF(ids); i++) {
        expect_problem(get(ada, "/v1/matches/%s", ids[i]), 404, "not_found");
        expect_problem(get(ada, "/v1/matches/%s/moves", ids[i]), 404, "not_found");
        expect_problem(match_act(ada, ids[i], "join"), 404, "not_found");
        expect_problem(match_move(ada, ids[i], "e5", 0), 404, "not_found");
    }
}

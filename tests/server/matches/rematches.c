/* Playing again with the sides swapped. */
#include "tests/support/harness.h"

static Match resigned(Match match) {
    expect_status(match_act(match.x, match.id, "resign"), 200);
    return match;
}

static Match resigned_match(const Server *server, const char *settings) {
    Client ada = sign_up(server, "ada");
    return resigned(match_start(ada, sign_up(server, "bob"), settings));
}

static Match play_again(Match match) {
    const char *id = reply_text(expect_status(match_act(match.x, match.id, "rematch"), 201), "id");
    expect_json(match_act(match.o, match.id, "rematch"), 200,
                "{'id': '%s', 'status': 'active', 'players': {'x': ['%s'], 'o': ['%s']}}", id,
                match.o.name, match.x.name);
    return resigned((Match){id, match.o, match.x});
}

SERVER_TEST(rematches, an_offer_keeps_the_settings_and_reserves_the_other_seat) {
    Match match =
        resigned_match(server, "'game': 'ultimate', 'options': {'tiebreak': 'most_boards'},"
                               "'rated': true,"
                               "'clock': {'initial_ms': 600000, 'increment_ms': 7}");
    int version = reply_number(match_show(match), "version");
    Reply *offer =
        expect_json(match_act(match.o, match.id, "rematch"), 201,
                    "{'status': 'waiting', 'you': 'x', 'invited': ['ada'], 'rated': true,"
                    " 'options.tiebreak': 'most_boards', 'clock.increment_ms': 7,"
                    " 'clock.x_ms': 600000, 'clock.o_ms': 600000}");
    const char *id = reply_text(offer, "id");
    expect_header(offer, "Location", id);
    expect_json(match_show(match), 200, "{'rematch': '%s', 'version': %d}", id, version + 1);
    expect_json(match_act(match.o, match.id, "rematch"), 200, "{'id': '%s', 'version': 1}", id);
    expect_problem(match_act(sign_up(server, "eve"), id, "join"), 403, "not_invited");
    expect_json(match_act(match.x, id, "join"), 200, "{'status': 'active', 'you': 'o'}");
}

SERVER_TEST(rematches, the_start_alternates) {
    Match match = resigned_match(server, "'game': 'ultimate'");
    for (int round = 0; round < 3; round++)
        match = play_again(match);
    expect_json(get(match.x, "/v1/players/ada/versus/bob"), 200, "{'won': 2, 'lost': 2}");
    server_verify(server);
}

/* The restart shows that the difference between chosen and shuffled tiles is stored. */
static int count_layout_changes(Server *server, const char *settings) {
    Match match = resigned_match(server, settings);
    const char *first = reply_dump(match_show(match), "options.tiles");
    server_restart(server);
    int changes = 0;
    for (int round = 0; round < 3; round++) {
        match = play_again(match);
        changes += strcmp(first, reply_dump(match_show(match), "options.tiles")) != 0;
    }
    return changes;
}

SERVER_TEST(rematches, shuffled_tiles_are_shuffled_again) {
    /* One shuffle in 362,880 repeats the first. */
    require(count_layout_changes(server, "'game': 'tempest'") >= 2, "the tiles stay in place");
}

SERVER_TEST(rematches, chosen_tiles_stay) {
    const char *settings = text("'game': 'tempest', 'options': %s", tempest_won_on_points.options);
    require(count_layout_changes(server, settings) == 0, "the chosen tiles have moved");
}

SERVER_TEST(rematches, both_sides_asking_at_once_get_the_same_one) {
    Match match = resigned_match(server, "'game': 'ultimate'");
    for (int round = 0; round < 20; round++) {
        const char *path = match_path(match.id, "rematch");
        Reply *replies[] = {request_begin(match.x, "POST", path, NULL),
                            request_begin(match.o, "POST", path, NULL)};
        require(requests_count_status(replies, 2, 201) == 1, "not exactly one is an offer");
        expect_json(replies[replies[0]->status == 201], 200, "{'status': 'active'}");
        match = resigned(
            (Match){reply_text(expect_same(replies[0], replies[1], "id"), "id"), match.o, match.x});
    }
    expect_json(get(match.x, "/v1/matches"), 200, "{'items.#': 21}");
    server_verify(server);
}

SERVER_TEST(rematches, a_declined_one_may_be_offered_again) {
    Match match = resigned_match(server, "'game': 'ultimate'");
    const char *declined = reply_text(match_act(match.x, match.id, "rematch"), "id");
    expect_json(match_act(match.o, declined, "abort"), 200, "{'status': 'aborted'}");
    Match again = play_again(match);
    require(strcmp(again.id, declined) != 0, "the declined match was revived");
    expect_json(match_show(match), 200, "{'rematch': '%s'}", again.id);
}

SERVER_TEST(rematches, teams_swap_sides_and_every_member_must_accept) {
    Client players[] = {sign_up(server, "ada"), sign_up(server, "bob"), sign_up(server, "cy"),
                        sign_up(server, "di")};
    const char *settings =
        "'game': 'ultimate', 'side': 'x', 'team_size': 2, 'team_order': 'rotate'";
    const char *id = reply_text(match_create(players[0], settings), "id");
    for (int i = 1; i < 4; i++)
        post(players[i], match_path(id, "join"), "{'side': '%s'}", i < 2 ? "x" : "o");
    expect_status(match_act(players[2], id, "resign"), 200);
    expect_json(match_act(players[0], id, "rematch"), 201, "{'invited.#': 3}");
    for (int i = 1; i < 3; i++)
        expect_json(match_act(players[i], id, "rematch"), 200, "{'status': 'waiting'}");
    expect_json(match_act(players[3], id, "rematch"), 200,
                "{'status': 'active', 'team_size': 2, 'team_order': 'rotate', 'to_move': ['cy'],"
                " 'players': {'x': ['cy', 'di'], 'o': ['ada', 'bob']}}");
    server_verify(server);
}

SERVER_TEST(rematches, need_a_finished_match_and_both_of_its_players) {
    Match match = match_of_ada_and_bob(server);
    expect_json(expect_problem(match_act(match.x, match.id, "rematch"), 409, "match_not_over"), 409,
                "{'match.id': '%s'}", match.id);
    resigned(match);
    expect_problem(match_act(sign_up(server, "eve"), match.id, "rematch"), 403, "not_a_player");
    expect_status(request(match.o, "DELETE", "/v1/me", NULL), 204);
    expect_problem(match_act(match.x, match.id, "rematch"), 403, "forbidden");
    expect_json(match_show(match), 200, "{'rematch': null}");
}

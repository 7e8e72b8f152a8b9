/* The ways of reading one match. */
#include "tests/support/harness.h"

static int count_character(const Reply *reply, char wanted) {
    int count = 0;
    for (const char *c = reply->body.data; *c; c++)
        count += *c == wanted;
    return count;
}

static Reply *expect_drawing(Reply *reply) {
    expect_header(expect_status(reply, 200), "Content-Type", "text/plain");
    require(!reply->json && count_character(reply, '\n') > 3, "%s", reply_describe(reply));
    return reply;
}

static Reply *get_unless(Client client, Match match, const char *tag) {
    return get(with_header(client, text("If-None-Match: %s", tag)), "/v1/matches/%s", match.id);
}

SERVER_TEST(views, you_is_the_callers_side) {
    Match match = match_of_ada_and_bob(server);
    expect_json(get(match.x, "/v1/matches/%s", match.id), 200, "{'you': 'x'}");
    expect_json(get(match.o, "/v1/matches/%s", match.id), 200, "{'you': 'o'}");
    expect_json(get(sign_up(server, "eve"), "/v1/matches/%s", match.id), 200, "{'you': null}");
    expect_json(match_show(match), 200, "{'you': null}");
}

SERVER_TEST(views, text_draws_either_game_with_its_players) {
    Match ultimate = match_of_ada_and_bob(server);
    Match tempest = match_start(ultimate.x, ultimate.o, "'game': 'tempest'");
    Reply *board = expect_drawing(get(ultimate.x, "/v1/matches/%s?format=text", ultimate.id));
    require(strstr(board->body.data, "ada") && count_character(board, '.') >= 72, "%s",
            reply_describe(board));
    board = expect_drawing(get(tempest.x, "/v1/matches/%s?format=TEXT", tempest.id));
    require(strcasestr(board->body.data, "gravity"), "%s", reply_describe(board));
}

SERVER_TEST(views, a_move_can_answer_in_text) {
    Match match = match_of_ada_and_bob(server);
    Reply *before = get(match.x, "/v1/matches/%s?format=text", match.id);
    Reply *moved =
        expect_drawing(post(match.x, match_path(match.id, "moves?format=text"), "move=e5"));
    cr_assert_str_neq(moved->body.data, before->body.data);
    cr_assert_str_eq(moved->body.data,
                     get(match.x, "/v1/matches/%s?format=text", match.id)->body.data);
}

SERVER_TEST(views, an_unknown_format_is_refused_before_the_move_is_made) {
    Match match = match_of_ada_and_bob(server);
    expect_invalid(get(match.x, "/v1/matches/%s?format=xml", match.id), "format");
    expect_invalid(post(match.x, match_path(match.id, "moves?format=xml"), "move=e5"), "format");
    expect_json(match_show(match), 200, "{'ply': 0}");
}

SERVER_TEST(views, a_past_ply_shows_the_board_as_it_was) {
    Match match = match_of_ada_and_bob(server);
    Reply *history[] = {match_show(match), NULL, NULL};
    history[1] = match_play(match, "e5");
    history[2] = match_play(match, "d4");
    match_play(match, "a1");
    for (int ply = 0; ply < COUNT_OF(history); ply++) {
        Reply *past = get(match.x, "/v1/matches/%s?ply=%d", match.id, ply);
        expect_json(past, 200, "{'ply': %d, 'status': 'active'}", ply);
        expect_same(expect_same(past, history[ply], "state"), history[ply], "last_move");
        cr_assert_eq(json_array_size(reply_find(past, "legal_moves")), 0);
    }
    expect_json(match_show(match), 200, "{'ply': 3}");
}

SERVER_TEST(views, a_ply_outside_the_match_is_refused) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5");
    expect_json(get(match.x, "/v1/matches/%s?ply=1", match.id), 200, "{'last_move': 'e5'}");
    const char *plies[] = {"2", "-1", "one", "4294967296"};
    for (int i = 0; i < COUNT_OF(plies); i++)
        expect_invalid(get(match.x, "/v1/matches/%s?ply=%s", match.id, plies[i]), "ply");
}

SERVER_TEST(views, an_etag_holds_until_the_match_changes) {
    Match match = match_of_ada_and_bob(server);
    Client spectator = anonymous(server);
    const char *tag = reply_header(expect_header(match_show(match), "ETag", "W/\""), "ETag");
    expect_header(expect_status(get_unless(spectator, match, tag), 304), "ETag", tag);
    expect_status(get_unless(spectator, match, text("W/\"other\", %s", tag)), 304);
    Reply *whole = expect_status(get_unless(spectator, match, "W/\"other\""), 200);
    cr_assert_str_eq(reply_header(get_unless(spectator, match, tag), "Content-Length"),
                     text("%zu", whole->body.size));

    match_play(match, "e5");
    Reply *changed = expect_json(get_unless(spectator, match, tag), 200, "{'ply': 1}");
    expect_status(match_act(match.o, match.id, "resign"), 200);
    expect_json(get_unless(spectator, match, reply_header(changed, "ETag")), 200,
                "{'status': 'finished'}");
}

SERVER_TEST(views, the_move_list_says_who_played_what) {
    Match match = match_of_ada_and_bob(server);
    const char *path = match_path(match.id, "moves");
    expect_json(get(anonymous(server), "%s", path), 200, "{'items': []}");
    match_play(match, "E5 d4");
    Reply *list = get(anonymous(server), "%s", path);
    expect_json(list, 200,
                "{'items.#': 2, 'items.0.ply': 0, 'items.0.side': 'x', 'items.0.player': 'ada',"
                " 'items.0.move': 'e5', 'items.0.clock_ms': null, 'items.1.ply': 1,"
                " 'items.1.side': 'o', 'items.1.player': 'bob', 'items.1.move': 'd4'}");
    expect_time(expect_time(list, "items.0.played_at"), "items.1.played_at");
}

SERVER_TEST(views, the_move_list_comes_whole) {
    Client ada = sign_up(server, "ada");
    Match match = match_run_script(ada, sign_up(server, "bob"), &ultimate_drawn);
    expect_json(get(ada, "%s", match_path(match.id, "moves")), 200,
                "{'items.#': 58, 'items.57.move': 'a9'}");
}

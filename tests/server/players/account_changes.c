/* Changing one's name or password. */
#include "tests/support/harness.h"

static Reply *change(Client client, const char *form) {
    return request(client, "PATCH", "/v1/me", form);
}

static Reply *sign_in(const Server *server, const char *name, const char *password) {
    return post(anonymous(server), "/v1/tokens", "{'name': '%s', 'password': '%s'}", name,
                password);
}

static Client further_device(Client client) {
    return with_token(client, reply_text(post(client, "/v1/tokens", "{}"), "token"));
}

SERVER_TEST(account_changes, a_new_name_keeps_the_player_and_frees_the_old_one) {
    Match match = match_of_ada_and_bob(server);
    match_act(match.o, match.id, "resign");
    Reply *before = get(match.x, "/v1/me");
    expect_same(expect_json(change(match.x, "name=Zoe"), 200, "{'name': 'Zoe'}"), before, "id");
    expect_same(get(match.o, "/v1/players/zoe"), before, "scores");
    expect_problem(get(match.o, "/v1/players/ada"), 404, "not_found");
    sign_up(server, "ada");
    expect_json(get(match.o, "/v1/players/zoe/versus/bob"), 200, "{'won': 1}");
    expect_json(get(match.o, "/v1/players/ada/versus/bob"), 200, "{'played': 0}");
}

SERVER_TEST(account_changes, a_new_name_shows_in_matches_that_were_read_before) {
    Match live = match_of_ada_and_bob(server);
    Match over = match_run_script(live.x, live.o, &tempest_won_by_o_at_limit);
    match_play(live, "e5");
    match_show(live);
    match_show(over);
    expect_status(change(live.x, "name=zoe"), 200);
    expect_json(match_show(over), 200, "{'players.x': ['zoe'], 'creator': 'zoe'}");
    expect_json(get(live.o, "/v1/matches/%s/moves", live.id), 200, "{'items.0.player': 'zoe'}");
    expect_json(match_move(live.o, live.id, "d4", 1), 200, "{'to_move': ['zoe']}");
    expect_json(get(live.o, "/v1/matches?player=zoe"), 200, "{'items.1.players.x': ['zoe']}");
}

SERVER_TEST(account_changes, a_new_name_is_not_hidden_by_an_etag) {
    Match match = match_of_ada_and_bob(server);
    const char *tag = reply_header(match_show(match), "ETag");
    Client browser = with_header(anonymous(server), text("If-None-Match: %s", tag));
    expect_status(get(browser, "/v1/matches/%s", match.id), 304);
    change(match.x, "name=zoe");
    expect_json(get(browser, "/v1/matches/%s", match.id), 200, "{'players.x': ['zoe']}");
}

SERVER_TEST(account_changes, readers_that_race_a_new_name_do_not_bring_back_the_old_one) {
    Match match = match_of_ada_and_bob(server);
    const char *path = text("/v1/matches/%s", match.id);
    for (int round = 0; round < 20; round++) {
        Reply *replies[8];
        for (int i = 0; i < COUNT_OF(replies); i++)
            replies[i] = i == 3 ? request_begin(match.x, "PATCH", "/v1/me", text("name=a%d", round))
                                : request_begin(match.x, "GET", path, NULL);
        require(requests_count_status(replies, 8, 200) == 8, "a request failed");
        expect_json(match_show(match), 200, "{'players.x': ['a%d']}", round);
    }
}

SERVER_TEST(account_changes, a_name_must_be_free_and_fit_but_may_be_your_own) {
    Client ada = match_of_ada_and_bob(server).x;
    expect_problem(change(ada, "name=BOB"), 409, "name_taken");
    expect_invalid(change(ada, "name=deleted-7"), "name");
    expect_invalid(change(ada, "name=a/b"), "name");
    expect_json(change(ada, NULL), 200, "{'name': 'ada'}");
    expect_json(change(ada, "name=ADA"), 200, "{'name': 'ADA'}");
}

SERVER_TEST(account_changes, a_new_password_ends_the_other_tokens_but_a_new_name_does_not) {
    Client ada = sign_up(server, "ada");
    Client phone = further_device(ada);
    change(ada, "name=zoe");
    expect_json(get(phone, "/v1/me"), 200, "{'name': 'zoe', 'has_password': false}");
    expect_json(change(ada, "password=first-secret"), 200, "{'has_password': true}");
    expect_problem(get(phone, "/v1/me"), 401, "unauthorized");
    expect_status(get(ada, "/v1/me"), 200);
    expect_status(sign_in(server, "zoe", "first-secret"), 201);
}

SERVER_TEST(account_changes, replacing_a_password_needs_the_current_one) {
    Client ada = sign_up(server, "ada");
    expect_status(change(ada, "password=first-secret"), 200);
    Client phone = further_device(ada);
    expect_invalid(change(ada, "password=second-secret"), "current_password");
    expect_problem(change(ada, "name=zoe&password=second-secret&current_password=wrong-secret"),
                   403, "forbidden");
    expect_json(get(phone, "/v1/me"), 200, "{'name': 'ada'}");
    expect_status(change(ada, "password=second-secret&current_password=first-secret"), 200);
    expect_problem(sign_in(server, "ada", "first-secret"), 401, "unauthorized");
    expect_status(sign_in(server, "ada", "second-secret"), 201);
}

SERVER_TEST(account_changes, a_refused_name_leaves_the_password_and_tokens_alone) {
    Client ada = match_of_ada_and_bob(server).x;
    Client phone = further_device(ada);
    expect_problem(change(ada, "name=bob&password=first-secret"), 409, "name_taken");
    expect_json(get(phone, "/v1/me"), 200, "{'has_password': false}");
}

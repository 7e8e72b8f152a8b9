/* Several players on a side. */
#include "tests/support/harness.h"

typedef struct {
    const char *id;
    Client ada, bob, cy, di;
} Teams;

/* Only ada, who creates the match as x, is seated. */
static Teams two_a_side(const Server *server, const char *more_settings) {
    Teams teams = {NULL, sign_up(server, "ada"), sign_up(server, "bob"), sign_up(server, "cy"),
                   sign_up(server, "di")};
    const char *settings = text("'game': 'ultimate', 'side': 'x', 'team_size': 2%s", more_settings);
    teams.id = reply_text(expect_status(match_create(teams.ada, settings), 201), "id");
    return teams;
}

static Reply *join(Client client, const char *id, const char *side) {
    return post(client, match_path(id, "join"), "{'side': '%s'}", side);
}

/* ada and bob against di and cy, who join in that order. */
static Teams seated(Teams teams) {
    expect_json(join(teams.di, teams.id, "o"), 200, "{'status': 'waiting'}");
    expect_json(join(teams.bob, teams.id, "x"), 200, "{'status': 'waiting'}");
    expect_json(join(teams.cy, teams.id, "o"), 200,
                "{'status': 'active', 'players': {'x': ['ada', 'bob'], 'o': ['di', 'cy']}}");
    return teams;
}

SERVER_TEST(teams, any_member_may_move_by_default) {
    Teams teams = seated(two_a_side(server, ""));
    expect_json(match_move(teams.bob, teams.id, "e5", 0), 200, "{'to_move': ['di', 'cy']}");
    expect_problem(match_move(teams.ada, teams.id, "d4", 1), 409, "not_your_turn");
    expect_json(match_move(teams.ada, teams.id, "e5", 0), 200, "{'ply': 1}");
    expect_status(match_move(teams.cy, teams.id, "d4", 1), 200);
    expect_status(match_move(teams.bob, teams.id, "b3", 2), 200);
    expect_json(get(teams.ada, "/v1/matches/%s/moves", teams.id), 200,
                "{'items.0.player': 'bob', 'items.1.player': 'cy', 'items.2.player': 'bob'}");
}

SERVER_TEST(teams, of_two_members_moving_at_once_one_is_stale) {
    Teams teams = seated(two_a_side(server, ""));
    const char *path = match_path(teams.id, "moves");
    Reply *replies[] = {request_begin(teams.ada, "POST", path, "move=e5&ply=0"),
                        request_begin(teams.bob, "POST", path, "move=a1&ply=0")};
    require(requests_count_status(replies, 2, 200) == 1, "not exactly one move was played");
    expect_problem(replies[replies[0]->status == 200], 409, "stale_ply");
}

SERVER_TEST(teams, rotation_follows_joining_order_even_after_a_restart) {
    Teams teams = seated(two_a_side(server, ", 'team_order': 'rotate', 'opponents': ['cy', 'di']"));
    Client order[] = {teams.ada, teams.di, teams.bob, teams.cy};
    const char *moves[] = {"f7", "h2", "d4", "b3", "f8", "i5"};
    for (int ply = 0; ply < COUNT_OF(moves); ply++) {
        Client due = order[ply % 4], teammate = order[(ply + 2) % 4];
        if (ply == 3)
            server_restart(server);
        expect_status(get(teammate, "/v1/me/turn?timeout_s=0"), 204);
        expect_json(get(due, "/v1/me/turn?timeout_s=0"), 200, "{'to_move': ['%s']}", due.name);
        expect_problem(match_move(teammate, teams.id, moves[ply], ply), 409, "not_your_turn");
        expect_status(match_move(due, teams.id, moves[ply], ply), 200);
    }
    server_verify(server);
}

SERVER_TEST(teams, a_result_counts_for_every_member_and_against_each_opponent) {
    Teams teams = seated(two_a_side(server, ""));
    expect_json(match_act(teams.bob, teams.id, "resign"), 200, "{'result.winner': 'o'}");
    expect_json(get(teams.ada, "/v1/me"), 200, "{'scores.ultimate.lost': 1}");
    expect_json(get(teams.cy, "/v1/me"), 200, "{'scores.ultimate.won': 1}");
    expect_json(get(teams.ada, "/v1/players/di/versus/ada"), 200, "{'played': 1, 'won': 1}");
    expect_json(get(teams.ada, "/v1/players/di/versus/ada?teams=false"), 200, "{'played': 0}");
    expect_json(get(teams.ada, "/v1/players/ada/versus/bob"), 200, "{'played': 0}");
    server_verify(server);
}

SERVER_TEST(teams, a_teammate_cannot_accept_the_sides_own_draw_offer) {
    Teams teams = seated(two_a_side(server, ""));
    const char *path = match_path(teams.id, "draw");
    post(teams.ada, path, "{'action': 'offer'}");
    expect_problem(post(teams.bob, path, "{'action': 'accept'}"), 409, "no_draw_offer");
    expect_json(post(teams.cy, path, "{'action': 'accept'}"), 200, "{'status': 'finished'}");
}

SERVER_TEST(teams, joiners_fill_the_emptier_side_and_no_side_overflows) {
    Teams teams = two_a_side(server, "");
    expect_json(match_act(teams.bob, teams.id, "join"), 200, "{'you': 'o'}");
    expect_status(join(teams.cy, teams.id, "o"), 200);
    expect_problem(join(teams.di, teams.id, "o"), 409, "match_full");
    expect_json(match_act(teams.di, teams.id, "join"), 200, "{'you': 'x', 'status': 'active'}");
}

SERVER_TEST(teams, reserved_seats_are_kept_and_the_rest_are_open) {
    Teams teams = two_a_side(server, ", 'teammates': ['bob'], 'opponents': ['CY']");
    expect_json(get(teams.di, "/v1/matches?open=true"), 200, "{'items.0.invited': ['bob', 'cy']}");
    expect_problem(join(teams.di, teams.id, "x"), 403, "not_invited");
    expect_json(match_act(teams.di, teams.id, "join"), 200, "{'you': 'o'}");
    expect_json(get(teams.di, "/v1/matches?open=true"), 200, "{'items': []}");
    expect_problem(match_act(sign_up(server, "eve"), teams.id, "join"), 403, "not_invited");
    expect_problem(join(teams.bob, teams.id, "o"), 409, "match_full");
    expect_json(match_act(teams.bob, teams.id, "join"), 200, "{'you': 'x', 'invited': ['cy']}");
    expect_json(match_act(teams.cy, teams.id, "join"), 200, "{'status': 'active', 'invited': []}");
}

SERVER_TEST(teams, a_rush_of_twenty_fills_the_largest_match_exactly) {
    Client ada = sign_up(server, "ada");
    const char *id = reply_text(match_create(ada, "'game': 'tempest', 'team_size': 8"), "id");
    Client joiners[20];
    Reply *replies[COUNT_OF(joiners)];
    for (int i = 0; i < COUNT_OF(joiners); i++)
        joiners[i] = sign_up(server, text("joiner%d", i));
    for (int i = 0; i < COUNT_OF(joiners); i++)
        replies[i] = request_begin(joiners[i], "POST", match_path(id, "join"), NULL);
    require(requests_count_status(replies, COUNT_OF(joiners), 200) == 15, "not 15 were seated");
    expect_json(get(ada, "/v1/matches/%s", id), 200,
                "{'status': 'active', 'players.x.#': 8, 'players.o.#': 8}");
    server_verify(server);
}

SERVER_TEST(teams, bad_settings_are_refused_by_name) {
    Client ada = sign_up(server, "ada");
    sign_up(server, "bob");
    sign_up(server, "cy");
    const char *cases[][2] = {
        {"'team_size': 0", "team_size"},
        {"'team_size': 9", "team_size"},
        {"'team_order': 'vote'", "team_order"},
        {"'teammates': ['bob']", "teammates"},
        {"'opponents': ['bob', 'cy']", "opponents"},
        {"'team_size': 2, 'teammates': ['ada']", "teammates"},
        {"'team_size': 2, 'teammates': ['nobody']", "teammates"},
        {"'team_size': 2, 'teammates': ['bob'], 'opponents': ['Bob']", "opponents"},
        {"'team_size': 2, 'opponent': 'bob'", "opponent"},
        {"'team_size': 2, 'rated': true", "rated"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_invalid(match_create(ada, text("'game': 'ultimate', %s", cases[i][0])), cases[i][1]);
    expect_json(get(ada, "/v1/matches"), 200, "{'items': []}");
}

/* A seat reserved for a named opponent. */
#include "tests/support/harness.h"

static Match ada_invites_bob(const Server *server) {
    Match match = {NULL, sign_up(server, "ada"), sign_up(server, "bob")};
    Reply *created = match_create(match.x, "'game': 'ultimate', 'side': 'x', 'opponent': ' BOB '");
    expect_json(created, 201, "{'invited': ['bob'], 'players.o': []}");
    match.id = reply_text(created, "id");
    return match;
}

static void expect_listed(Client client, const char *filter, int count) {
    expect_json(get(client, "/v1/matches?%s", filter), 200, "{'items.#': %d}", count);
}

SERVER_TEST(invitations, one_is_listed_for_the_invited_until_it_is_accepted) {
    Match match = ada_invites_bob(server);
    server_restart(server);
    expect_listed(match.o, "invited=bob", 1);
    expect_listed(match.o, "invited=bob&player=ada", 1);
    expect_listed(match.o, "invited=ada", 0);
    expect_listed(match.o, "player=bob", 0);
    expect_listed(match.o, "open=true", 0);
    expect_json(match_act(match.o, match.id, "join"), 200, "{'status': 'active', 'invited': []}");
    expect_listed(match.o, "invited=bob", 0);
    expect_listed(match.o, "player=bob", 1);
}

SERVER_TEST(invitations, a_withdrawn_one_is_not_listed_and_cannot_be_accepted) {
    Match match = ada_invites_bob(server);
    expect_status(match_act(match.x, match.id, "abort"), 200);
    expect_listed(match.o, "invited=bob", 0);
    expect_listed(match.o, "invited=bob&status=aborted", 1);
    expect_problem(match_act(match.o, match.id, "join"), 409, "match_over");
}

SERVER_TEST(invitations, being_invited_is_not_yet_playing) {
    Match match = ada_invites_bob(server);
    expect_json(get(match.o, "/v1/matches/%s", match.id), 200, "{'you': null}");
    expect_problem(match_move(match.o, match.id, "e5", 0), 403, "not_a_player");
    expect_problem(match_act(match.o, match.id, "resign"), 403, "not_a_player");
}

SERVER_TEST(invitations, one_follows_the_player_and_not_the_name) {
    Match match = ada_invites_bob(server);
    expect_status(request(match.o, "PATCH", "/v1/me", "name=robert"), 200);
    expect_problem(match_act(sign_up(server, "bob"), match.id, "join"), 403, "not_invited");
    expect_listed(match.o, "invited=bob", 0);
    expect_json(get(match.o, "/v1/matches?invited=robert"), 200, "{'items.0.invited': ['robert']}");
    expect_json(match_act(match.o, match.id, "join"), 200, "{'players.o': ['robert']}");
}

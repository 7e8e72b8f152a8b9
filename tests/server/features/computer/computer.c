#include <string.h>

#include "tests/support/harness.h"

static const char *versus_computer(Client player, const char *settings) {
    return reply_text(expect_json(match_create(player, settings), 201, "{'status': 'active'}"),
                      "id");
}

/* The match once it is over or the player's turn. */
static Reply *await_turn(Client player, const char *id) {
    Reply *match = expect_status(get(player, "/v1/matches/%s", id), 200);
    while (!strcmp(reply_text(match, "status"), "active") &&
           strcmp(reply_text(match, "turn"), reply_text(match, "you")) != 0)
        match = expect_status(
            get(player, "/v1/matches/%s?after=%d", id, reply_number(match, "version")), 200);
    return match;
}

static Reply *play_to_the_end(Client player, const char *id, unsigned seed) {
    Reply *match = await_turn(player, id);
    while (!strcmp(reply_text(match, "status"), "active")) {
        expect_status(
            match_move(player, id, random_legal_move(match, &seed), reply_number(match, "ply")),
            200);
        match = await_turn(player, id);
    }
    return match;
}

SERVER_TEST(computer, moves_exactly_once_a_turn_to_the_end_of_either_game) {
    Client ada = sign_up(server, "ada");
    for (unsigned round = 0; round < 12; round++) {
        const char *id = versus_computer(ada, text("'game': '%s', 'side': '%s', 'computer': %u",
                                                   round % 2 ? "tempest" : "ultimate",
                                                   round / 2 % 2 ? "x" : "o", 1 + round / 4));
        Reply *match = play_to_the_end(ada, id, round);
        expect_json(match, 200, "{'status': 'finished', 'version': %d}",
                    reply_number(match, "ply") + 1);
    }
    expect_json(get(ada, "/v1/players/computer-1"), 200,
                "{'bot': true, 'scores.tempest.played': 2}");
    server_verify(server);
}

SERVER_TEST(computer, takes_a_whole_side_and_a_rematch_at_once) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Reply *team =
        match_create(ada, "'game': 'ultimate', 'side': 'x', 'computer': 2, 'team_size': 2");
    expect_json(team, 201, "{'status': 'waiting', 'players.o': ['computer-2'], 'team_size': 2}");
    expect_json(match_act(bob, reply_text(team, "id"), "join"), 200,
                "{'status': 'active', 'you': 'x'}");

    const char *id = versus_computer(ada, "'game': 'tempest', 'side': 'x', 'computer': 1");
    expect_status(match_act(ada, id, "resign"), 200);
    Reply *rematch = expect_json(match_act(ada, id, "rematch"), 201,
                                 "{'status': 'active', 'players.x': ['computer-1']}");
    expect_json(await_turn(ada, reply_text(rematch, "id")), 200, "{'ply': 1}");
}

SERVER_TEST(computer, settings_that_cannot_go_with_it_are_refused) {
    Client ada = sign_up(server, "ada");
    sign_up(server, "bob");
    expect_invalid(match_create(ada, "'game': 'ultimate', 'computer': 9"), "computer");
    expect_invalid(match_create(ada, "'game': 'ultimate', 'computer': 1, 'opponent': 'bob'"),
                   "computer");
    expect_invalid(match_create(ada, "'game': 'ultimate', 'computer': 1, 'rated': true"), "rated");
    expect_invalid(match_create(ada, "'game': 'ultimate', 'opponent': 'computer-1'"), "opponent");
}

SERVER_TEST(computer, plays_on_after_a_crash) {
    Client ada = sign_up(server, "ada");
    const char *id = versus_computer(ada, "'game': 'ultimate', 'side': 'x', 'computer': 8");
    expect_status(match_move(ada, id, "e5", 0), 200);
    server_kill(server);
    server_restart(server);
    expect_json(await_turn(ada, id), 200, "{'ply': 2, 'version': 3}");
}

SERVER_TEST(computer, a_move_for_a_match_that_has_moved_on_is_dropped) {
    Client ada = sign_up(server, "ada");
    const char *id = versus_computer(ada, "'game': 'ultimate', 'side': 'o', 'computer': 8");
    Reply *resigned = expect_status(match_act(ada, id, "resign"), 200);
    await_turn(ada, versus_computer(ada, "'game': 'ultimate', 'side': 'o', 'computer': 8"));
    expect_same(get(ada, "/v1/matches/%s", id), resigned, "");
    server_verify(server);
}

SERVER_TEST(computer, varies_its_games) {
    Client ada = sign_up(server, "ada");
    const char *first = NULL, *opening = NULL;
    for (int i = 0; i < 30 && (!first || !strcmp(first, opening)); i++) {
        const char *id = versus_computer(ada, "'game': 'ultimate', 'side': 'o', 'computer': 3");
        opening = reply_text(await_turn(ada, id), "last_move");
        first = first ? first : opening;
    }
    require(strcmp(first, opening) != 0, "it opened with %s 30 times", first);
}

static Reply *analyse(Client client, const Script *script, const char *moves) {
    return post(client, text("/v1/games/%s/analysis", script->game),
                "{'options': %s, 'moves': %s, 'time_ms': 20}", script->options,
                moves_as_list(moves));
}

SERVER_TEST(analysis, proves_a_win_and_has_nothing_to_say_after_the_end) {
    Client ada = sign_up(server, "ada");
    const Script *scripts[] = {&ultimate_won_by_x, &tempest_won_on_points};
    for (int i = 0; i < COUNT_OF(scripts); i++) {
        const char *moves = scripts[i]->moves;
        Reply *reply =
            analyse(ada, scripts[i], text("%.*s", (int)(strrchr(moves, ' ') - moves), moves));
        expect_json(reply, 200,
                    "{'candidates.0.value': 1, 'candidates.0.move': '%s', 'result': null}",
                    reply_text(reply, "best_move"));
        expect_json(analyse(ada, scripts[i], moves), 200, "{'best_move': null, 'candidates': []}");
    }
}

SERVER_TEST(analysis, values_every_legal_move_and_checks_its_input) {
    Client ada = sign_up(server, "ada");
    const char *path = "/v1/games/ultimate/analysis";
    expect_json(post(ada, path, "{'moves': ['e5']}"), 200, "{'candidates.#': 8}");
    expect_problem(post(anonymous(server), path, "{'moves': []}"), 401, "unauthorized");
    expect_invalid(post(ada, path, "{'moves': [], 'time_ms': 5001}"), "time_ms");
    expect_json(post(ada, path, "{'moves': ['e5', 'a1']}"), 422,
                "{'code': 'illegal_move', 'ply': 1}");
}

SERVER_TEST(analysis, past_its_queue_is_refused_while_matches_go_on) {
    Client ada = sign_up(server, "ada");
    Reply *replies[100];
    for (int i = 0; i < COUNT_OF(replies); i++)
        replies[i] =
            request_begin(ada, "POST", "/v1/games/ultimate/analysis", "moves=&time_ms=5000");
    Reply *refused = NULL;
    while (!refused) {
        requests_advance(50);
        for (int i = 0; i < COUNT_OF(replies); i++)
            refused = replies[i]->done && replies[i]->status != 200 ? replies[i] : refused;
    }
    expect_header(expect_problem(refused, 503, "overloaded"), "Retry-After", "1");
    const char *id = versus_computer(ada, "'game': 'ultimate', 'side': 'o', 'computer': 5");
    expect_json(await_turn(ada, id), 200, "{'ply': 1}");
}

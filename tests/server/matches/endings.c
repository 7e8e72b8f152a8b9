/* The ways in which a match ends. */
#include "tests/support/harness.h"

#define OVER "'turn': null, 'to_move': [], 'legal_moves': []"

static Reply *play_to_the_end(const Server *server, const Script *script) {
    Client ada = sign_up(server, "ada");
    Match match = match_run_script(ada, sign_up(server, "bob"), script);
    Reply *end = expect_json(match_show(match), 200, "{" OVER ", 'expires_at': null}");
    return expect_time(end, "finished_at");
}

static void play_at_random(Match match, unsigned seed) {
    Reply *reply = match_show(match);
    const char *moves = "";
    for (int ply = 0; strcmp(reply_text(reply, "status"), "active") == 0; ply++) {
        const char *move = random_legal_move(reply, &seed);
        moves = text("%s%s'%s'", moves, ply > 0 ? "," : "", move);
        reply = expect_status(match_move(match_mover(match, ply), match.id, move, ply), 200);
    }
    Reply *replay = post(match.x, text("/v1/games/%s/replay", reply_text(reply, "game")),
                         "{'options': %s, 'moves': [%s]}", reply_dump(reply, "options"), moves);
    expect_same(expect_same(reply, replay, "state"), replay, "result");
}

SERVER_TEST(endings, ultimate_is_won_by_a_line) {
    expect_json(play_to_the_end(server, &ultimate_won_by_x), 200,
                "{'state.boards': ['o.o', 'xxx', '...'], 'state.next_board': null}");
}

SERVER_TEST(endings, ultimate_is_drawn_when_no_move_is_left) {
    expect_json(play_to_the_end(server, &ultimate_drawn), 200,
                "{'state.boards': ['xox', 'xox', 'oxo']}");
}

SERVER_TEST(endings, ultimate_is_won_on_boards_with_that_tiebreak) {
    expect_json(play_to_the_end(server, &ultimate_won_on_boards), 200, "{'ply': 49}");
}

SERVER_TEST(endings, tempest_is_won_on_points) {
    expect_json(play_to_the_end(server, &tempest_won_on_points), 200,
                "{'state.score': {'x': 7, 'o': 9}, 'state.grid': ['oxx', 'onx', 'o..']}");
}

SERVER_TEST(endings, tempest_stops_at_the_move_limit) {
    expect_json(play_to_the_end(server, &tempest_won_by_o_at_limit), 200, "{'ply': 11}");
}

SERVER_TEST(endings, following_legal_moves_finishes_either_game) {
    Client ada = sign_up(server, "ada");
    Client bob = sign_up(server, "bob");
    for (unsigned seed = 1; seed <= 3; seed++) {
        play_at_random(match_start(ada, bob, "'game': 'ultimate'"), seed);
        play_at_random(match_start(bob, ada, "'game': 'tempest'"), seed);
    }
    server_verify(server);
}

SERVER_TEST(endings, a_player_may_resign_out_of_turn) {
    Match match = match_of_ada_and_bob(server);
    int version = reply_number(match_play(match, "e5"), "version");
    Reply *end = match_act(match.x, match.id, "resign");
    expect_json(end, 200,
                "{'status': 'finished', 'result': {'winner': 'o', 'reason': 'resignation'}, " OVER
                ", 'ply': 1, 'version': %d}",
                version + 1);
    expect_time(end, "finished_at");
}

SERVER_TEST(endings, only_your_own_resignation_can_be_repeated) {
    Match match = match_of_ada_and_bob(server);
    Reply *end = match_act(match.o, match.id, "resign");
    expect_same(expect_status(match_act(match.o, match.id, "resign"), 200), end, "");
    expect_json(match_act(match.x, match.id, "resign"), 409,
                "{'code': 'match_over', 'match.result.winner': 'x'}");
}

SERVER_TEST(endings, a_lost_match_cannot_be_resigned_or_aborted) {
    Client ada = sign_up(server, "ada");
    Match match = match_run_script(ada, sign_up(server, "bob"), &tempest_won_by_o_at_limit);
    expect_problem(match_act(ada, match.id, "resign"), 409, "match_over");
    expect_status(match_act(ada, match.id, "abort"), 409);
    expect_json(match_show(match), 200, "{'result.reason': 'move_limit'}");
}

SERVER_TEST(endings, a_waiting_match_can_be_aborted_but_not_resigned) {
    Client ada = sign_up(server, "ada");
    const char *id = reply_text(match_create(ada, "'game': 'ultimate'"), "id");
    expect_problem(match_act(ada, id, "resign"), 409, "not_started");
    Reply *end = match_act(ada, id, "abort");
    expect_json(end, 200, "{'status': 'aborted', 'result': null, " OVER "}");
    expect_same(expect_status(match_act(ada, id, "abort"), 200), end, "");
}

SERVER_TEST(endings, a_stranger_can_end_nothing) {
    Match match = match_of_ada_and_bob(server);
    Client eve = sign_up(server, "eve");
    expect_problem(match_act(eve, match.id, "resign"), 403, "not_a_player");
    expect_problem(match_act(eve, match.id, "abort"), 403, "not_a_player");
    expect_json(match_show(match), 200, "{'status': 'active'}");
}

SERVER_TEST(endings, the_invited_player_declines_by_aborting) {
    Client bob = sign_up(server, "bob");
    Reply *created = match_create(sign_up(server, "ada"), "'game': 'ultimate', 'opponent': 'bob'");
    for (int attempt = 0; attempt < 2; attempt++)
        expect_json(match_act(bob, reply_text(created, "id"), "abort"), 200,
                    "{'status': 'aborted'}");
}

SERVER_TEST(endings, aborting_is_possible_at_ply_1) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5");
    expect_json(match_act(match.x, match.id, "abort"), 200, "{'status': 'aborted', 'ply': 1}");
    expect_problem(match_move(match.o, match.id, "d4", 1), 409, "match_over");
    expect_problem(match_act(match.o, match.id, "resign"), 409, "match_over");
    server_verify(server);
}

SERVER_TEST(endings, aborting_is_too_late_at_ply_2) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5 d4");
    expect_json(match_act(match.o, match.id, "abort"), 409,
                "{'code': 'already_started', 'match.status': 'active'}");
}

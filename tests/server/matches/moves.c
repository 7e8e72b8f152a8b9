#include "tests/support/harness.h"

static void expect_conflict(Reply *reply, const char *code, int current_ply) {
    expect_json(expect_problem(reply, 409, code), 409, "{'match.ply': %d}", current_ply);
}

SERVER_TEST(moves, a_move_passes_the_turn) {
    Match match = match_of_ada_and_bob(server);
    int version = reply_number(match_show(match), "version");
    expect_json(match_move(match.x, match.id, "e5", 0), 200,
                "{'ply': 1, 'version': %d, 'turn': 'o', 'you': 'x', 'to_move': ['bob'],"
                " 'last_move': 'e5', 'legal_moves.#': 8, 'state.grid.4': '....x....',"
                " 'state.next_board': 4}",
                version + 1);
}

SERVER_TEST(moves, ply_is_optional_and_spelling_is_forgiven) {
    Match match = match_of_ada_and_bob(server);
    expect_json(post(match.x, match_path(match.id, "moves"), "{'move': ' E5 '}"), 200,
                "{'last_move': 'e5'}");
}

SERVER_TEST(moves, the_move_is_required) {
    Match match = match_of_ada_and_bob(server);
    expect_invalid(post(match.x, match_path(match.id, "moves"), "{'ply': 0}"), "move");
    expect_invalid(post(match.x, match_path(match.id, "moves"), "{'move': 'e5', 'plie': 7}"),
                   "plie");
    expect_json(match_show(match), 200, "{'ply': 0}");
}

SERVER_TEST(moves, a_taken_cell_does_not_use_up_the_turn) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5");
    Reply *before = match_show(match);
    Reply *refusal = expect_problem(match_move(match.o, match.id, "e5", 1), 422, "illegal_move");
    expect_same(refusal, before, "legal_moves");
    expect_same(match_show(match), before, "");
    expect_status(match_move(match.o, match.id, "d4", 1), 200);
}

SERVER_TEST(moves, a_refusal_names_the_broken_rule) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5 d4");
    Reply *refusal = expect_problem(match_move(match.x, match.id, "i9", 2), 422, "illegal_move");
    expect_mention(refusal, "detail", "top left board, a1 to c3");
}

SERVER_TEST(moves, text_that_is_no_move_is_an_illegal_move) {
    Match match = match_of_ada_and_bob(server);
    const char *texts[] = {"hello", "j1", "a0", "a10", "e5e5", "é5", text_repeat("e5", 5000)};
    for (int i = 0; i < COUNT_OF(texts); i++)
        expect_json(match_move(match.x, match.id, texts[i], 0), 422,
                    "{'code': 'illegal_move', 'legal_moves.#': 81}");
}

SERVER_TEST(moves, token_and_membership_are_checked_first) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5");
    expect_status(match_act(match.x, match.id, "resign"), 200);
    expect_problem(match_move(anonymous(server), match.id, "e5", 0), 401, "unauthorized");
    Client eve = sign_up(server, "eve");
    expect_problem(match_move(eve, match.id, "e5", 0), 403, "not_a_player");
    expect_problem(match_move(eve, match.id, "zz", 7), 403, "not_a_player");
}

SERVER_TEST(moves, status_is_checked_before_ply) {
    Client ada = sign_up(server, "ada");
    const char *id = reply_text(match_create(ada, "'game': 'ultimate', 'side': 'o'"), "id");
    expect_conflict(match_move(ada, id, "zz", 7), "not_started", 0);
    expect_status(match_act(sign_up(server, "bob"), id, "join"), 200);
    expect_status(match_act(ada, id, "resign"), 200);
    expect_conflict(match_move(ada, id, "zz", 7), "match_over", 0);
}

SERVER_TEST(moves, ply_is_checked_before_turn_and_turn_before_legality) {
    Match match = match_of_ada_and_bob(server);
    expect_conflict(match_move(match.o, match.id, "zz", 7), "stale_ply", 0);
    expect_conflict(match_move(match.o, match.id, "zz", 0), "not_your_turn", 0);
    expect_conflict(match_move(match.o, match.id, "e5", 0), "not_your_turn", 0);
}

SERVER_TEST(moves, a_stale_move_is_refused_aloud) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5 d4");
    expect_conflict(match_move(match.x, match.id, "a1", 0), "stale_ply", 2);
    expect_conflict(match_move(match.x, match.id, "a1", 3), "stale_ply", 2);
    expect_json(match_show(match), 200, "{'ply': 2}");
}

SERVER_TEST(moves, a_retry_answers_with_the_current_match) {
    Match match = match_of_ada_and_bob(server);
    Reply *first = match_play(match, "e5");
    expect_same(expect_status(match_move(match.x, match.id, "e5", 0), 200), first, "");
    Reply *later = match_play(match, "d4");
    Reply *retry = expect_json(match_move(match.x, match.id, " E5", 0), 200, "{'you': 'x'}");
    expect_same(expect_same(retry, later, "version"), later, "state");
}

SERVER_TEST(moves, the_other_sides_move_is_no_retry) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5");
    expect_conflict(match_move(match.o, match.id, "e5", 0), "stale_ply", 1);
}

SERVER_TEST(moves, a_repeat_without_ply_is_out_of_turn) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5");
    expect_conflict(post(match.x, match_path(match.id, "moves"), "move=e5"), "not_your_turn", 1);
}

SERVER_TEST(moves, a_retry_is_safe_after_the_end_and_a_restart) {
    Client ada = sign_up(server, "ada");
    Match match = match_run_script(ada, sign_up(server, "bob"), &ultimate_won_by_x);
    server_restart(server);
    expect_json(match_move(match.x, match.id, "c6", 36), 200, "{'status': 'finished', 'ply': 37}");
    expect_json(match_move(match.o, match.id, "h2", 1), 200, "{'status': 'finished', 'ply': 37}");
    expect_conflict(match_move(match.o, match.id, "a1", 37), "match_over", 37);
}

SERVER_TEST(moves, a_retry_may_leave_out_an_only_choice_as_the_move_did) {
    Client ada = sign_up(server, "ada");
    const char *settings = text("'game': 'tempest', 'options': %s", tempest_won_on_points.options);
    Match match = match_start(ada, sign_up(server, "bob"), settings);
    /* b3 is the mirror, and only the diagonal from a1 has both its corners taken. */
    match_play(match, "a1 c3 b1 a2 c2");
    for (int attempt = 0; attempt < 2; attempt++)
        expect_json(match_move(match.o, match.id, "b3", 5), 200,
                    "{'ply': 6, 'last_move': 'b3:a1'}");
}

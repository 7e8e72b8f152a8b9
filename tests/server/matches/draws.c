/* Offering, accepting and declining a draw. */
#include "tests/support/harness.h"

static Reply *draw(Client client, Match match, const char *action) {
    return post(client, match_path(match.id, "draw"), "{'action': '%s'}", action);
}

SERVER_TEST(draws, an_accepted_offer_is_one_draw_for_each) {
    Match match = match_of_ada_and_bob(server);
    expect_json(draw(match.o, match, "offer"), 200, "{'draw_offer': 'o', 'status': 'active'}");
    Reply *drawn = expect_json(draw(match.x, match, "accept"), 200,
                               "{'status': 'finished', 'draw_offer': null,"
                               " 'result': {'winner': null, 'reason': 'agreement'}}");
    expect_same(expect_status(draw(match.x, match, "accept"), 200), drawn, "version");
    for (int ply = 0; ply < 2; ply++)
        expect_json(get(match_mover(match, ply), "/v1/me"), 200,
                    "{'scores.ultimate.played': 1, 'scores.ultimate.drawn': 1}");
    server_verify(server);
}

SERVER_TEST(draws, only_the_other_sides_offer_can_be_answered) {
    Match match = match_of_ada_and_bob(server);
    expect_problem(draw(match.x, match, "accept"), 409, "no_draw_offer");
    expect_problem(draw(match.x, match, "decline"), 409, "no_draw_offer");
    draw(match.x, match, "offer");
    expect_json(expect_problem(draw(match.x, match, "accept"), 409, "no_draw_offer"), 409,
                "{'match.draw_offer': 'x', 'match.status': 'active'}");
}

SERVER_TEST(draws, a_declined_offer_is_gone) {
    Match match = match_of_ada_and_bob(server);
    int version = reply_number(draw(match.x, match, "offer"), "version");
    expect_json(draw(match.o, match, "decline"), 200, "{'draw_offer': null, 'version': %d}",
                version + 1);
    expect_problem(draw(match.o, match, "accept"), 409, "no_draw_offer");
}

SERVER_TEST(draws, an_offer_outlives_your_own_move_but_not_the_other_sides) {
    Match match = match_of_ada_and_bob(server);
    draw(match.x, match, "offer");
    expect_json(match_play(match, "e5"), 200, "{'draw_offer': 'x'}");
    expect_json(match_play(match, "d4"), 200, "{'draw_offer': null}");
    expect_problem(draw(match.o, match, "accept"), 409, "no_draw_offer");
}

SERVER_TEST(draws, an_offer_survives_a_crash_and_repeating_it_changes_nothing) {
    Match match = match_of_ada_and_bob(server);
    Reply *offered = draw(match.x, match, "offer");
    server_kill(server);
    server_restart(server);
    expect_json(match_show(match), 200, "{'draw_offer': 'x'}");
    expect_same(draw(match.x, match, "offer"), offered, "");
}

SERVER_TEST(draws, offers_that_cross_are_an_agreement) {
    Match match = match_of_ada_and_bob(server);
    const char *path = match_path(match.id, "draw");
    Reply *replies[] = {request_begin(match.x, "POST", path, "action=offer"),
                        request_begin(match.o, "POST", path, "action=offer")};
    require(requests_count_status(replies, 2, 200) == 2, "an offer was refused");
    expect_json(match_show(match), 200, "{'result.reason': 'agreement'}");
}

SERVER_TEST(draws, need_a_player_an_action_and_an_active_match) {
    Match match = match_of_ada_and_bob(server);
    Match waiting = {reply_text(match_create(match.x, "'game': 'ultimate'"), "id")};
    expect_problem(draw(match.x, waiting, "offer"), 409, "not_started");
    expect_invalid(draw(match.x, match, "demand"), "action");
    expect_invalid(match_act(match.x, match.id, "draw"), "action");
    draw(match.x, match, "offer");
    expect_problem(draw(sign_up(server, "eve"), match, "accept"), 403, "not_a_player");
    expect_json(match_act(match.x, match.id, "resign"), 200, "{'draw_offer': null}");
    expect_problem(draw(match.o, match, "accept"), 409, "match_over");
}

/* The engine's opinion of a finished match. */
#include "tests/support/database.h"
#include "tests/support/harness.h"

static Reply *ask(Client client, const char *id) {
    return get(client, "%s", match_path(id, "review"));
}

static Match resign_after(Client x, Client o, const char *settings, const char *moves) {
    Match match = match_start(x, o, settings);
    if (*moves)
        match_play(match, moves);
    expect_status(match_act(x, match.id, "resign"), 200);
    return match;
}

static void expect_consistent(const Reply *review, const Reply *moves) {
    cr_assert_eq(reply_number(review, "items.#"), reply_number(moves, "items.#"));
    for (int ply = 0; ply < reply_number(review, "items.#"); ply++) {
        const char *item = text("items.%d", ply);
        expect_same(expect_same((Reply *)review, moves, text("%s.move", item)), moves,
                    text("%s.ply", item));
        double loss = reply_real(review, text("%s.best_value", item)) -
                      reply_real(review, text("%s.value", item)) + 1e-9;
        cr_assert_geq(loss, 0);
        cr_assert_str_eq(reply_dump(review, text("%s.judgement", item)),
                         loss >= 0.3   ? "\"blunder\""
                         : loss >= 0.2 ? "\"mistake\""
                         : loss >= 0.1 ? "\"inaccuracy\""
                                       : "null");
        if (!ply)
            continue;
        double last = reply_real(review, text("items.%d.value", ply - 1));
        double best = reply_real(review, text("%s.best_value", item));
        require((last == 1) == (best == 0) && (last == 0) == (best == 1),
                "a proof is not carried to ply %d in\n%s", ply, reply_describe(review));
    }
}

SERVER_TEST(reviews, it_is_worked_out_once_and_sees_a_win_that_was_there) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Match match = match_run_script(ada, bob, &ultimate_won_by_x);
    expect_header(expect_json(ask(ada, match.id), 202, "{'status': 'pending'}"), "Retry-After",
                  "1");
    Reply *review = match_await_review(sign_up(server, "eve"), match.id);
    expect_consistent(review, get(ada, "%s", match_path(match.id, "moves")));
    int last = reply_number(review, "items.#") - 1;
    expect_json(review, 200,
                "{'items.%d.value': 1, 'items.%d.best_move': '%s', 'items.%d.value': 0}", last,
                last, reply_text(review, text("items.%d.move", last)), last - 1);
    server_restart(server);
    expect_same(expect_status(ask(bob, match.id), 200), review, "");
    expect_named(tamper_and_verify(server, "UPDATE reviews SET verdicts = '1,2,e5 '"), match.id);
}

SERVER_TEST(reviews, those_of_random_games_agree_with_themselves) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    for (unsigned game = 1; game <= 2; game++) {
        unsigned seed = game;
        Match match = match_start(ada, bob, "'game': 'ultimate'");
        for (Reply *now = match_show(match); reply_number(now, "legal_moves.#");)
            now = match_play(match, random_legal_move(now, &seed));
        expect_consistent(match_await_review(ada, match.id),
                          get(ada, "%s", match_path(match.id, "moves")));
    }
    server_verify(server);
}

static void store_verdicts(Server *server, const char *verdicts) {
    server_stop(server);
    run_sql(server->db, text("UPDATE reviews SET verdicts = '%s'", verdicts));
    server_restart(server);
}

SERVER_TEST(reviews, one_from_an_earlier_release_is_mended_or_else_worked_out_again) {
    Client ada = sign_up(server, "ada");
    Match match = resign_after(ada, sign_up(server, "bob"), "'game': 'ultimate'", "e5 d4");
    match_await_review(ada, match.id);
    store_verdicts(server, "10000,10000,e5 100,900,f6 ");
    expect_json(ask(ada, match.id), 200,
                "{'items.1.value': 0, 'items.1.best_value': 0, 'items.1.best_move': 'd4'}");
    /* Here the reply refutes the best move, and the next best was not kept. */
    store_verdicts(server, "6000,6000,e5 10000,10000,d4 ");
    expect_status(ask(ada, match.id), 202);
    cr_assert_lt(reply_real(match_await_review(ada, match.id), "items.1.value"), 1);
    server_verify(server);
}

SERVER_TEST(reviews, one_that_a_crash_cuts_short_is_finished_unasked) {
    Client ada = sign_up(server, "ada");
    Match match = match_run_script(ada, sign_up(server, "bob"), &tempest_won_by_o_at_limit);
    expect_status(ask(ada, match.id), 202);
    server_kill(server);
    server_restart(server);
    while (!ask_number(server->db, "SELECT count(*) FROM reviews"))
        sleep_ms(20);
    expect_consistent(expect_status(ask(ada, match.id), 200),
                      get(ada, "%s", match_path(match.id, "moves")));
    server_verify(server);
}

SERVER_TEST(reviews, it_needs_a_token_and_a_finished_match) {
    Match match = match_of_ada_and_bob(server);
    expect_problem(ask(match.x, match.id), 409, "match_not_over");
    match_act(match.x, match.id, "abort");
    expect_mention(expect_problem(ask(match.x, match.id), 409, "match_not_over"), "detail",
                   "aborted");
    expect_problem(ask(match.x, "missing"), 404, "not_found");
    Match empty = resign_after(match.x, match.o, "'game': 'ultimate'", "");
    expect_problem(ask(anonymous(server), empty.id), 401, "unauthorized");
    expect_json(ask(match.x, empty.id), 200, "{'items': []}");
}

PROCESS_TEST(reviews, a_player_may_start_30_at_once_and_read_any_number) {
    Server *server = server_start((ServerOptions){.rate_limit = true});
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *first = resign_after(ada, bob, "'game': 'ultimate'", "e5").id, *id = first;
    long start_ms = now_ms();
    int started = 0;
    for (; ask(ada, id)->status == 202; id = resign_after(ada, bob, "'game': 'ultimate'", "e5").id)
        require(started++ < 30 + (now_ms() - start_ms) / 10000, "review %d was not refused",
                started);
    cr_assert_geq(started, 30);
    match_await_review(ada, first);
    expect_status(ask(bob, id), 202);
    match_await_review(ada, id);
}

/* How often one player may make matches, and put offers before another. */
#include <stdlib.h>

#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"

#define LIMITED_TEST(name)                                                                         \
    SCOPED_TEST(pestering, name, Server *server,                                                   \
                server_start_shifted((ServerOptions){.rate_limit = true}))
#define INVITE_BOB "'game': 'ultimate', 'opponent': 'bob'"

enum { REFUSALS = 10 };

static Reply *expect_limited(Reply *reply, const char *cause) {
    return expect_mention(expect_problem(reply, 429, "rate_limited"), "detail", cause);
}

static void invite_and_abort(Client sender, Client aborter) {
    Reply *invitation = expect_status(match_create(sender, INVITE_BOB), 201);
    expect_status(match_act(aborter, reply_text(invitation, "id"), "abort"), 200);
}

LIMITED_TEST(a_player_makes_600_matches_at_once_and_then_5_a_second) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    long start_ms = now_ms();
    Reply *kept = expect_status(post(ada, "/v1/matchmaking", "game=tempest"), 201), *reply;
    int made = 1;
    for (; (reply = match_create(ada, "'game': 'ultimate'"))->status == 201; made++) {
        require(made < 600 + (now_ms() - start_ms) / 200 + 1, "match %d was not refused", made + 1);
        match_act(ada, reply_text(reply, "id"), "abort");
    }
    cr_assert_geq(made, 600);
    expect_header(expect_limited(reply, "new matches"), "Retry-After", "1");
    /* These make none. */
    expect_same(post(ada, "/v1/matchmaking", "game=tempest"), kept, "id");
    match_play(match_start(bob, ada, "'game': 'ultimate'"), "e5 d4");
    time_shift(1, 1);
    matches_create(ada, 5, "'game': 'ultimate'");
}

LIMITED_TEST(ten_declined_invitations_stop_more_for_an_hour) {
    Match over = match_of_ada_and_bob(server);
    Client ada = over.x, bob = over.o, eve = sign_up(server, "eve");
    match_act(ada, over.id, "resign");
    for (int i = 0; i < REFUSALS; i++) {
        invite_and_abort(ada, ada); /* which is no refusal */
        invite_and_abort(ada, bob);
        time_pass(server, i ? 0 : 600);
    }
    server_restart(server);
    Reply *refusal = expect_limited(match_create(ada, INVITE_BOB), "bob has declined");
    long wait_s = strtol(reply_header(refusal, "Retry-After"), NULL, 10);
    require(wait_s > 2900 && wait_s <= 3000, "it says to wait %ld s", wait_s);
    expect_limited(match_create(ada, "'game': 'ultimate', 'team_size': 2, 'teammates': ['bob']"),
                   "bob");
    expect_limited(match_act(ada, over.id, "rematch"), "bob");

    expect_status(match_create(eve, INVITE_BOB), 201);
    expect_status(match_create(ada, "'game': 'ultimate', 'opponent': 'eve'"), 201);
    expect_status(match_act(bob, over.id, "rematch"), 201);
    expect_json(match_act(ada, over.id, "rematch"), 200, "{'status': 'active'}");
    time_pass(server, wait_s);
    invite_and_abort(ada, bob);
    expect_limited(match_create(ada, INVITE_BOB), "bob");
}

static Reply *draw(Client client, Match match, const char *action) {
    return post(client, match_path(match.id, "draw"), "action=%s", action);
}

LIMITED_TEST(so_do_ten_declined_draws_but_a_move_declines_nothing) {
    Match match = match_of_ada_and_bob(server);
    char *moves = text("%s", ultimate_drawn.moves);
    for (int ply = 0; ply < 2 * REFUSALS + 4; ply++) {
        expect_status(draw(match_mover(match, ply + 1), match, "offer"), 200);
        match_play(match, strsep(&moves, " "));
    }
    for (int i = 0; i < REFUSALS; i++) {
        expect_status(draw(match.x, match, "offer"), 200);
        expect_status(draw(match.o, match, "decline"), 200);
    }
    expect_limited(draw(match.x, match, "offer"), "offers of a draw");
    expect_status(match_create(match.x, INVITE_BOB), 201);
    expect_status(draw(match.o, match, "offer"), 200);
    expect_json(draw(match.x, match, "offer"), 200, "{'result.reason': 'agreement'}");
}

SERVER_TEST(pestering, a_flag_lifts_that_limit) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    for (int i = 0; i <= REFUSALS; i++)
        invite_and_abort(ada, bob);
}

static void expect_status_of(Client client, const char *id, const char *status) {
    expect_json(get(client, "/v1/matches/%s", id), 200, "{'status': '%s'}", status);
}

SERVER_TEST(pestering, past_1000_invitations_the_oldest_of_the_keenest_sender_expires) {
    Client bob = sign_up(server, "bob"), friend = sign_up(server, "friend"),
           pest = sign_up(server, "pest");
    const char *friendly = matches_create(friend, 1, INVITE_BOB);
    const char *first = matches_create(pest, 1, INVITE_BOB),
               *second = matches_create(pest, 1, INVITE_BOB);
    matches_create(pest, 997, INVITE_BOB);
    expect_status_of(bob, first, "waiting");
    const char *newest = matches_create(friend, 1, INVITE_BOB);
    expect_status_of(bob, first, "aborted");
    const char *kept[] = {friendly, second, newest};
    for (int i = 0; i < COUNT_OF(kept); i++)
        expect_status_of(bob, kept[i], "waiting");
    matches_create(pest, 30, INVITE_BOB);
    cr_assert_eq(ask_number(server->db, "SELECT count(*) FROM matches WHERE status = 0"), 1000);
}

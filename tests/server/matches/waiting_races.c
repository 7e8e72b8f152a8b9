/* A change that lands while a waiter is between reading and suspending must still reach it. */
#include "tests/support/harness.h"
#include "tests/support/waiting.h"

#include <stdlib.h>

enum { ROUNDS = 200 };

static Server *start_with_several_loops(void) {
    return server_start((ServerOptions){.flags = {"--threads", "3"}});
}

/* Versions only rise, and reach `version`. */
static void follow_to(Reply *stream, const char *id, int version) {
    Events events = {stream};
    for (int last = 0; last < version;) {
        Reply *event = events_next_match(&events);
        if (strcmp(reply_text(event, "id"), id) != 0)
            continue;
        require(reply_number(event, "version") > last, "%s", reply_describe(stream));
        last = reply_number(event, "version");
    }
    request_cancel(stream);
}

/* Nothing else happens until every waiter has heard, so a missed change stays missed. */
static Reply *race_a_move(Match match, const Reply *before, unsigned *seed) {
    int ply = reply_number(before, "ply"), version = reply_number(before, "version");
    Client next = match_mover(match, ply + 1);
    Reply *move = request_begin(match_mover(match, ply), "POST", match_path(match.id, "moves"),
                                text("move=%s", random_legal_move(before, seed)));
    /* A varied head start spreads the waiters over the time that the commit takes. */
    for (int steps = rand_r(seed) % 40; steps > 0 && !move->done; steps--)
        requests_advance(0);
    Reply *poll = poll_begin(next, match.id, version);
    Reply *turn = request_begin(next, "GET", "/v1/me/turn?timeout_s=60", NULL);
    Reply *of_match = request_begin(next, "GET", match_path(match.id, "events"), NULL);
    Reply *of_player = request_begin(next, "GET", "/v1/me/events", NULL);

    long start_ms = now_ms();
    expect_json(request_await(move), 200, "{'status': 'active'}");
    expect_json(request_await(poll), 200, "{'version': %d}", version + 1);
    /* A poll that times out reads the match again, and would hide the miss. */
    require(now_ms() - start_ms < 59000, "the poll was only answered by its timeout");
    expect_json(request_await(turn), 200, "{'version': %d}", version + 1);
    follow_to(of_match, match.id, version + 1);
    follow_to(of_player, match.id, version + 1);
    return move;
}

PROCESS_TEST(waiting_races, no_kind_of_waiter_misses_a_move) {
    enum { PLIES_THAT_END_NO_GAME = 16 };
    Server *server = start_with_several_loops();
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    unsigned seed = 1;
    for (int round = 0; round < ROUNDS; round += PLIES_THAT_END_NO_GAME) {
        Match match = match_start(ada, bob, "'game': 'ultimate'");
        Reply *state = match_show(match);
        for (int ply = 0; ply < PLIES_THAT_END_NO_GAME; ply++)
            state = race_a_move(match, state, &seed);
        expect_status(match_act(ada, match.id, "resign"), 200);
    }
}

PROCESS_TEST(waiting_races, a_stream_that_opens_as_its_token_ends_does_not_live_on) {
    Server *server = start_with_several_loops();
    Client ada = sign_up(server, "ada");
    unsigned seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        Client phone = with_token(ada, reply_text(post(ada, "/v1/tokens", "{}"), "token"));
        Reply *ending = request_begin(phone, "DELETE", "/v1/tokens/current", NULL);
        for (int steps = rand_r(&seed) % 40; steps > 0 && !ending->done; steps--)
            requests_advance(0);
        Reply *stream = request_await(request_begin(phone, "GET", "/v1/me/events", NULL));
        require(!stream->error && (stream->status == 200 || stream->status == 401), "%s",
                reply_describe(stream));
        expect_status(request_await(ending), 204);
    }
}

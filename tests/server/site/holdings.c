/* The limits on what one player or address holds at a time: matches, streams and long polls. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

#define LIMITED_TEST(name)                                                                         \
    SCOPED_TEST(holdings, name, Server *server, server_start((ServerOptions){.rate_limit = true}))

enum { MATCHES = 200, PLAYER_STREAMS = 128, ADDRESS_STREAMS = 256, CLASS_SIZE = 100 };

static void expect_limited(Reply *reply) {
    expect_header(expect_problem(reply, 429, "rate_limited"), "Retry-After", "1");
}

static Events open_streams(Client client, int count, const char *id) {
    Events last = {0};
    for (int i = 0; i < count; i++)
        last = events_open(client, match_path(id, "events"));
    return last;
}

static void expect_no_place(Client client, const char *id) {
    expect_limited(get(client, "%s", match_path(id, "events")));
    expect_limited(get(client, "/v1/matches/%s?after=99&timeout_s=1", id));
    expect_limited(get(client, "/v1/export"));
}

LIMITED_TEST(no_way_leads_past_200_unfinished_matches) {
    Match over = match_of_ada_and_bob(server);
    Client ada = over.x, bob = over.o;
    expect_status(match_act(ada, over.id, "resign"), 200);
    Match active = match_start(ada, bob, "'game': 'ultimate'");
    const char *last = matches_create(ada, MATCHES - 1, "'game': 'ultimate'");
    const char *open = matches_create(bob, 1, "'game': 'ultimate'");

    expect_limited(match_create(ada, "'game': 'ultimate'"));
    expect_limited(match_act(ada, open, "join"));
    expect_limited(match_act(ada, over.id, "rematch"));
    expect_limited(post(ada, "/v1/matchmaking", "game=tempest"));
    expect_status(post(bob, "/v1/matchmaking", "game=tempest"), 201);
    expect_limited(post(ada, "/v1/matchmaking", "game=tempest"));

    expect_status(match_act(ada, active.id, "join"), 200);
    match_play(active, "e5");
    expect_status(match_act(ada, last, "abort"), 200);
    expect_status(match_act(ada, open, "join"), 200);
}

LIMITED_TEST(invitations_cost_the_invited_nothing) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    matches_create(ada, MATCHES, "'game': 'ultimate', 'opponent': 'bob'");
    matches_create(bob, 1, "'game': 'ultimate'");
}

LIMITED_TEST(a_tournament_seats_its_entrants_regardless) {
    matches_create(entrant(server, 1), MATCHES, "'game': 'ultimate'");
    expect_limited(match_create(entrant(server, 1), "'game': 'ultimate'"));
    match_play(tournament_match(tournament_start(server, 2, ""), 1), "e5 d4");
}

LIMITED_TEST(a_player_has_128_places_to_wait_and_gets_each_back) {
    Match match = match_of_ada_and_bob(server);
    /* None of these may keep its place. */
    expect_status(get(match.x, "/v1/export"), 200);
    expect_status(get(match.x, "/v1/me/turn"), 200);
    expect_status(get(match.x, "/v1/matches/missing/events"), 404);
    Events last = open_streams(match.x, PLAYER_STREAMS, match.id);
    expect_no_place(match.x, match.id);
    expect_limited(get(match.x, "/v1/me/events"));
    expect_limited(get(match.x, "/v1/me/turn?game=tempest&timeout_s=1"));
    open_streams(match.o, 1, match.id);
    open_streams(anonymous(server), 1, match.id);
    match_play(match, "e5");

    request_cancel(last.reply);
    while (get(match.x, "/v1/export")->status != 200)
        sleep_ms(10);
}

LIMITED_TEST(spectators_at_one_address_share_256_places) {
    Match match = match_of_ada_and_bob(server);
    open_streams(anonymous(server), ADDRESS_STREAMS, match.id);
    expect_no_place(anonymous(server), match.id);
    match_show(match);
    open_streams(match.x, 1, match.id);
}

LIMITED_TEST(a_class_of_100_behind_one_address_fits) {
    Client pupils[CLASS_SIZE];
    for (int i = 0; i < CLASS_SIZE; i++) {
        pupils[i] = sign_up(server, text("pupil%d", i));
        /* A sign-in that fails counts the same, and spares the test a hash. */
        expect_status(post(anonymous(server), "/v1/tokens", "name=pupil%d&password=typo", i), 401);
    }
    for (int i = 0; i < CLASS_SIZE; i += 2) {
        Match match = match_start(pupils[i], pupils[i + 1], "'game': 'ultimate'");
        open_streams(match.x, 1, match.id);
        open_streams(match.o, 1, match.id);
        open_streams(anonymous(server), 2, match.id);
        match_play(match, "e5 d4");
    }
}

LIMITED_TEST(only_the_newest_100_events_tokens_work) {
    Match match = match_of_ada_and_bob(server);
    const char *paths[101];
    for (int i = 0; i < COUNT_OF(paths); i++) {
        paths[i] = text("/v1/me/events?access_token=%s",
                        reply_text(post(match.x, "/v1/tokens", "scope=events"), "token"));
        sleep_ms(1); /* tokens of one millisecond end together */
    }
    int working = 0;
    for (int i = 0; i < COUNT_OF(paths); i++)
        working += request(anonymous(server), "HEAD", paths[i], NULL)->status == 200;
    require(working == 100, "%d tokens work", working);
    expect_problem(get(anonymous(server), "%s", paths[0]), 401, "unauthorized");
}

SERVER_TEST(holdings, a_flag_lifts_the_limits) {
    Client ada = sign_up(server, "ada");
    open_streams(ada, PLAYER_STREAMS + 1, matches_create(ada, MATCHES + 1, "'game': 'ultimate'"));
}

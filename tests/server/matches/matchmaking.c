/* Finding an opponent. */
#include "tests/support/harness.h"

#define ULTIMATE "'game': 'ultimate'"
#define RATED ULTIMATE ", 'rated': true"
#define WITH_BOTS RATED ", 'bots': true"

static Reply *seek(Client client, const char *settings) {
    return post(client, "/v1/matchmaking", "{%s}", settings);
}

SERVER_TEST(matchmaking, the_first_waits_and_the_second_joins_even_after_a_restart) {
    Client ada = sign_up(server, "ada");
    Reply *made = expect_json(seek(ada, ULTIMATE), 201, "{'status': 'waiting'}");
    const char *id = reply_text(made, "id");
    expect_header(made, "Location", id);
    expect_json(seek(ada, ULTIMATE), 200, "{'id': '%s', 'status': 'waiting', 'version': 1}", id);
    server_restart(server);
    expect_json(seek(sign_up(server, "bob"), ULTIMATE), 200, "{'id': '%s', 'status': 'active'}",
                id);
    expect_status(seek(ada, ULTIMATE), 201);
}

SERVER_TEST(matchmaking, settings_keep_pools_apart) {
    const char *pools[] = {
        ULTIMATE,
        ULTIMATE ", 'rated': true",
        ULTIMATE ", 'options': {'tiebreak': 'most_boards'}",
        ULTIMATE ", 'clock': {'per_move_ms': 600000}",
        ULTIMATE ", 'clock': {'per_move_ms': 600001}",
        ULTIMATE ", 'clock': {'initial_ms': 600000}",
        ULTIMATE ", 'clock': {'initial_ms': 600000, 'increment_ms': 1}",
        "'game': 'tempest'",
        "'game': 'tempest', 'options': {'max_plies': 50}",
        text("'game': 'tempest', 'options': %s", tempest_won_on_points.options),
    };
    Client ada = sign_up(server, "ada");
    Client bob = sign_up(server, "bob");
    Reply *made[COUNT_OF(pools)];
    for (int i = 0; i < COUNT_OF(pools); i++)
        made[i] = expect_status(seek(ada, pools[i]), 201);
    for (int i = COUNT_OF(pools) - 1; i >= 0; i--)
        expect_same(expect_json(seek(bob, pools[i]), 200, "{'status': 'active'}"), made[i], "id");
}

SERVER_TEST(matchmaking, spelling_out_the_defaults_is_the_same_pool) {
    Reply *made = seek(sign_up(server, "ada"), ULTIMATE);
    const char *spelt = "'game': 'Ultime', 'rated': false, 'options': {'tiebreak': 'draw'}";
    expect_same(seek(sign_up(server, "bob"), spelt), made, "id");
}

SERVER_TEST(matchmaking, passes_over_matches_made_elsewhere_taken_or_aborted) {
    Client ada = sign_up(server, "ada");
    Client bob = sign_up(server, "bob");
    expect_status(match_create(ada, ULTIMATE), 201);
    match_act(bob, reply_text(expect_status(seek(bob, ULTIMATE), 201), "id"), "abort");
    match_act(bob, reply_text(expect_status(seek(ada, ULTIMATE), 201), "id"), "join");
    expect_status(seek(sign_up(server, "cy"), ULTIMATE), 201);
}

SERVER_TEST(matchmaking, a_repeated_key_gives_the_first_status_and_match) {
    Client ada = with_header(sign_up(server, "ada"), "Idempotency-Key: one");
    Client bob = with_header(sign_up(server, "bob"), "Idempotency-Key: one");
    const char *id = reply_text(seek(ada, ULTIMATE), "id");
    for (int repeat = 0; repeat < 2; repeat++) {
        expect_json(seek(bob, ULTIMATE), 200, "{'id': '%s', 'status': 'active'}", id);
        expect_json(seek(ada, ULTIMATE), 201, "{'id': '%s', 'status': 'active'}", id);
    }
    expect_problem(seek(ada, "'game': 'tempest'"), 422, "idempotency_mismatch");
    expect_problem(match_create(ada, ULTIMATE), 422, "idempotency_mismatch");
    expect_json(get(ada, "/v1/matches"), 200, "{'items.#': 1}");
}

SERVER_TEST(matchmaking, forty_simultaneous_calls_give_twenty_matches) {
    enum { SEEKERS = 40 };
    Client seekers[SEEKERS];
    Reply *replies[SEEKERS];
    for (int i = 0; i < SEEKERS; i++)
        seekers[i] = sign_up(server, text("seeker%d", i));
    for (int i = 0; i < SEEKERS; i++)
        replies[i] = request_begin(seekers[i], "POST", "/v1/matchmaking", "game=tempest");
    require(requests_count_status(replies, SEEKERS, 201) == 20, "not 20 made a match");
    require(requests_count_status(replies, SEEKERS, 200) == 20, "not 20 joined one");
    expect_json(get(seekers[0], "/v1/matches"), 200, "{'items.#': 20}");
    for (int i = 0; i < SEEKERS; i++)
        expect_json(get(seekers[i], "/v1/matches?player=%s", seekers[i].name), 200,
                    "{'items.#': 1, 'items.0.status': 'active', 'items.0.id': '%s'}",
                    reply_text(replies[i], "id"));
    server_verify(server);
}

SERVER_TEST(matchmaking, one_players_simultaneous_calls_give_one_waiting_match) {
    Client ada = sign_up(server, "ada");
    Reply *replies[12];
    for (int i = 0; i < COUNT_OF(replies); i++)
        replies[i] = request_begin(ada, "POST", "/v1/matchmaking", "game=ultimate");
    require(requests_count_status(replies, COUNT_OF(replies), 200) == 11, "not 11 were repeats");
    expect_json(get(ada, "/v1/matches"), 200, "{'items.#': 1, 'items.0.status': 'waiting'}");
}

static Client sign_up_bot(const Server *server) {
    return with_token(anonymous(server),
                      reply_text(post(anonymous(server), "/v1/players", "bot=true"), "token"));
}

SERVER_TEST(matchmaking, a_person_meets_a_bot_in_a_rated_match_only_by_asking) {
    Client person = sign_up(server, "ada"), bot = sign_up_bot(server);
    const struct {
        Client one;
        const char *ones;
        Client other;
        const char *others;
        bool meet;
    } cases[] = {
        {person, RATED, bot, RATED, false},
        {person, RATED ", 'bots': false", bot, WITH_BOTS, false},
        {person, WITH_BOTS, bot, RATED, true},
        {person, WITH_BOTS, sign_up(server, "bob"), RATED, true},
        {bot, RATED, sign_up_bot(server), RATED, true},
        {person, ULTIMATE, bot, ULTIMATE, true},
        {person, ULTIMATE ", 'bots': false", bot, ULTIMATE, false},
    };
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        const char *own_pool = text(", 'clock': {'per_move_ms': %d}", 600000 + i);
        const Client seekers[] = {cases[i / 2].one, cases[i / 2].other};
        const char *const settings[] = {cases[i / 2].ones, cases[i / 2].others};
        int first = i % 2, second = 1 - first;
        expect_status(seek(seekers[first], text("%s%s", settings[first], own_pool)), 201);
        expect_status(seek(seekers[second], text("%s%s", settings[second], own_pool)),
                      cases[i / 2].meet ? 200 : 201);
    }
}

SERVER_TEST(matchmaking, a_repeat_changes_what_a_seek_says_of_bots) {
    Client ada = sign_up(server, "ada"), bot = sign_up_bot(server);
    Reply *made = expect_status(seek(ada, WITH_BOTS), 201);
    const char *id = reply_text(made, "id");
    expect_same(expect_status(seek(ada, RATED), 200), made, "id");
    server_restart(server);
    expect_json(match_act(bot, id, "join"), 403, "{'code': 'forbidden', 'rule': 'no_bots'}");
    expect_same(expect_status(seek(ada, WITH_BOTS), 200), made, "id");
    expect_json(seek(bot, RATED), 200, "{'id': '%s', 'status': 'active'}", id);
}

SERVER_TEST(matchmaking, a_repeat_that_finds_an_opponent_leaves_no_seek_behind) {
    Client ada = sign_up(server, "ada");
    const char *first = reply_text(expect_status(seek(ada, RATED), 201), "id");
    Reply *bots = expect_status(seek(sign_up_bot(server), RATED), 201);
    expect_same(expect_json(seek(ada, WITH_BOTS), 200, "{'status': 'active'}"), bots, "id");
    expect_json(get(ada, "/v1/matches/%s", first), 200, "{'aborted.reason': 'cancelled'}");
    server_verify(server);
}

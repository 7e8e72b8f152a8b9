/* GET /v1/me/events, and the tokens that open streams. */
#include "tests/support/harness.h"
#include "tests/support/waiting.h"

static const char *new_token(Client client, const char *scope) {
    return reply_text(post(client, "/v1/tokens", "scope=%s", scope), "token");
}

static const char *invite(Client host, Client guest) {
    return reply_text(match_create(host, text("'game': 'tempest', 'opponent': '%s'", guest.name)),
                      "id");
}

SERVER_TEST(player_events, it_starts_with_each_unfinished_match_and_invitation) {
    Match active = match_of_ada_and_bob(server);
    Client ada = active.x, bob = active.o;
    match_run_script(ada, bob, &tempest_won_by_o_at_limit);
    expect_status(match_create(bob, "'game': 'ultimate'"), 201);
    const char *unfinished[] = {active.id, invite(bob, ada), invite(ada, bob)};

    Events events = events_open(ada, "/v1/me/events");
    const char *seen = "";
    for (int i = 0; i < COUNT_OF(unfinished); i++) {
        Reply *event = events_next_match(&events);
        require(!reply_header(event, "id"), "%s", reply_describe(event));
        seen = text("%s %s", seen, reply_text(event, "id"));
    }
    for (int i = 0; i < COUNT_OF(unfinished); i++)
        require(strstr(seen, unfinished[i]), "%s is not among%s", unfinished[i], seen);
    match_play(active, "e5");
    expect_json(events_next_match(&events), 200, "{'id': '%s', 'ply': 1}", active.id);
}

SERVER_TEST(player_events, it_shows_invitations_and_their_fate_but_no_strangers_match) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Events events = events_open(ada, "/v1/me/events");
    match_start(bob, sign_up(server, "eve"), "'game': 'ultimate'");
    const char *id = invite(bob, ada);
    expect_json(events_next_match(&events), 200, "{'id': '%s', 'invited': ['ada'], 'you': null}",
                id);
    expect_status(match_act(bob, id, "abort"), 200);
    expect_json(events_next_match(&events), 200, "{'id': '%s', 'status': 'aborted'}", id);
}

SERVER_TEST(player_events, it_outlives_a_match_and_shows_the_rematch_offer) {
    Match match = match_of_ada_and_bob(server);
    Events events = events_open(match.o, "/v1/me/events");
    events_next_match(&events);
    expect_status(match_act(match.x, match.id, "resign"), 200);
    expect_json(events_next_match(&events), 200, "{'status': 'finished', 'you': 'o'}");

    const char *offer = reply_text(match_act(match.x, match.id, "rematch"), "id");
    Reply *pair[] = {events_next_match(&events), events_next_match(&events)};
    bool new_first = strcmp(reply_text(pair[0], "id"), offer) == 0;
    expect_json(pair[!new_first], 200, "{'id': '%s', 'invited': ['bob']}", offer);
    expect_json(pair[new_first], 200, "{'id': '%s', 'rematch': '%s'}", match.id, offer);
}

SERVER_TEST(player_events, an_events_token_opens_both_streams_from_the_url_or_the_header) {
    Match match = match_of_ada_and_bob(server);
    const char *token = new_token(match.o, "events");
    const char *paths[] = {"/v1/me/events", match_path(match.id, "events")};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Events url = events_open(anonymous(server), text("%s?access_token=%s", paths[i], token));
        Events header = events_open(with_token(match.o, token), paths[i]);
        expect_json(events_next_match(&url), 200, "{'you': 'o'}");
        expect_json(events_next_match(&header), 200, "{'you': 'o'}");
        expect_problem(get(anonymous(server), "%s?access_token=%s", paths[i], match.o.token), 401,
                       "unauthorized");
        expect_problem(get(anonymous(server), "%s?access_token=wrong", paths[i]), 401,
                       "unauthorized");
    }
    expect_problem(get(anonymous(server), "/v1/me/events"), 401, "unauthorized");
}

SERVER_TEST(player_events, an_events_token_does_nothing_else) {
    Match match = match_of_ada_and_bob(server);
    Client reader = with_token(match.x, new_token(match.x, "events"));
    expect_problem(match_move(reader, match.id, "e5", 0), 403, "forbidden");
    expect_problem(get(reader, "/v1/me/turn"), 403, "forbidden");
    expect_problem(post(reader, "/v1/tokens", "{}"), 403, "forbidden");
    expect_problem(get(anonymous(server), "/v1/me/turn?access_token=%s", reader.token), 401,
                   "unauthorized");
}

SERVER_TEST(player_events, ending_a_token_ends_its_stream_and_no_other) {
    Client ada = sign_up(server, "ada");
    Client phone = with_token(ada, new_token(ada, "events"));
    Events kept = events_open(ada, "/v1/me/events"), ended = events_open(phone, "/v1/me/events");
    expect_status(request(phone, "DELETE", "/v1/tokens/current", NULL), 204);
    events_expect_end(&ended);
    expect_problem(get(phone, "/v1/me/events"), 401, "unauthorized");
    const char *id = invite(sign_up(server, "bob"), ada);
    expect_json(events_next_match(&kept), 200, "{'id': '%s'}", id);
}

SERVER_TEST(player_events, an_events_token_ends_with_the_token_that_made_it) {
    Client laptop = sign_up(server, "ada");
    expect_status(request(laptop, "PATCH", "/v1/me", "password=secret"), 200);
    Client library = with_token(laptop, new_token(laptop, "full"));
    Client tab = with_token(laptop, new_token(library, "events"));
    Reply *by_password = post(library, "/v1/tokens", "name=ada&password=secret&scope=events");
    const char *kept[] = {new_token(laptop, "events"), new_token(library, "full"),
                          reply_text(by_password, "token")};
    Events ended = events_open(tab, "/v1/me/events");
    expect_status(request(library, "DELETE", "/v1/tokens/current", NULL), 204);
    events_expect_end(&ended);
    expect_problem(get(tab, "/v1/me/events"), 401, "unauthorized");
    for (int i = 0; i < COUNT_OF(kept); i++)
        expect_status(events_open(with_token(laptop, kept[i]), "/v1/me/events").reply, 200);
}

SERVER_TEST(player_events, spaces_around_a_token_in_the_url_do_not_count) {
    const char *token = new_token(sign_up(server, "ada"), "events");
    const char *path = text("/v1/me/events?access_token=+%s%%0D%%0A", token);
    expect_status(events_open(anonymous(server), path).reply, 200);
}

SERVER_TEST(player_events, a_new_password_ends_the_other_streams_and_leaving_ends_the_last) {
    Client ada = sign_up(server, "ada");
    Events own = events_open(ada, "/v1/me/events");
    Events other = events_open(with_token(ada, new_token(ada, "full")), "/v1/me/events");
    expect_status(request(ada, "PATCH", "/v1/me", "password=correct-horse"), 200);
    events_expect_end(&other);
    still_waiting(server, own.reply);
    expect_status(request(ada, "DELETE", "/v1/me", "current_password=correct-horse"), 204);
    events_expect_end(&own);
}

/* What a block stops. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

#define ULTIMATE "'game': 'ultimate'"
#define TEAMS ULTIMATE ", 'team_size': 3"
#define RATED ULTIMATE ", 'rated': true"

SERVER_TEST(blocks, stop_invitations_joining_and_matchmaking) {
    Client ada = sign_up(server, "ada"), pest = sign_up(server, "pest");
    const char *cup = reply_text(tournament_create(pest, "'invited': ['ada']"), "id");
    await_value(server, "/v1/tournaments?invited=ada", "items.#", "1");
    expect_status(request(ada, "PUT", "/v1/me/blocks/pest", NULL), 204);
    expect_json(get(ada, "/v1/me/blocks"), 200, "{'items.0.name': 'pest'}");
    expect_json(match_create(pest, "'game': 'ultimate', 'opponent': 'ada'"), 403,
                "{'code': 'forbidden', 'rule': 'blocked'}");
    expect_problem(match_act(pest, reply_text(match_create(ada, RATED), "id"), "join"), 403,
                   "forbidden");
    expect_status(post(ada, "/v1/matchmaking", "game=ultimate"), 201);
    expect_status(post(pest, "/v1/matchmaking", "game=ultimate"), 201);
    expect_json(post(ada, "/v1/matchmaking", "game=ultimate"), 200, "{'status': 'waiting'}");
    expect_json(get(ada, "/v1/tournaments?invited=ada"), 200, "{'items': []}");
    expect_json(get(ada, "/v1/me/sync"), 200, "{'tournaments': []}");
    expect_status(request(ada, "DELETE", "/v1/me/blocks/pest", NULL), 204);
    expect_json(get(ada, "/v1/me/sync"), 200, "{'tournaments.0.id': '%s'}", cup);
    expect_status(match_create(pest, "'game': 'ultimate', 'opponent': 'ada'"), 201);
}

static void block(Client by, Client player) {
    expect_status(request(by, "PUT", text("/v1/me/blocks/%s", player.name), NULL), 204);
}

static const char *id_of(Reply *made) {
    return reply_text(expect_status(made, 201), "id");
}

static const char *finished_match(Client x, Client o) {
    const char *id = match_start(x, o, ULTIMATE).id;
    expect_status(match_act(x, id, "resign"), 200);
    return id;
}

SERVER_TEST(blocks, end_invitations_and_rematch_offers_both_ways) {
    Client ada = sign_up(server, "ada"), pest = sign_up(server, "pest");
    const char *theirs = matches_create(pest, 12, ULTIMATE ", 'opponent': 'ada'");
    const char *hers = id_of(match_create(ada, ULTIMATE ", 'opponent': 'pest'"));
    id_of(match_act(pest, finished_match(ada, pest), "rematch"));
    id_of(match_act(ada, finished_match(ada, pest), "rematch"));
    Match begun = match_start(ada, pest, ULTIMATE);
    const char *kept = id_of(match_create(sign_up(server, "bob"), ULTIMATE ", 'opponent': 'ada'"));
    block(ada, pest);
    expect_json(get(ada, "/v1/matches?status=waiting"), 200, "{'items.#': 1, 'items.0.id': '%s'}",
                kept);
    expect_json(get(ada, "/v1/matches/%s", theirs), 200,
                "{'aborted': {'reason': 'declined', 'by': 'ada', 'note': null}}");
    expect_json(get(ada, "/v1/matches/%s", hers), 200, "{'aborted.reason': 'cancelled'}");
    expect_json(match_show(begun), 200, "{'status': 'active'}");
    server_verify(server);
}

SERVER_TEST(blocks, stop_the_blocker_too_and_say_why) {
    Client ada = sign_up(server, "ada"), pest = sign_up(server, "pest");
    const char *over = finished_match(ada, pest), *open = id_of(match_create(pest, ULTIMATE));
    const char *bobs = id_of(match_create(sign_up(server, "bob"), TEAMS ", 'teammates': ['pest']"));
    block(ada, pest);
    Reply *refused[] = {
        match_create(ada, ULTIMATE ", 'opponent': 'pest'"),
        match_create(ada, TEAMS ", 'teammates': ['pest']"),
        match_create(ada, TEAMS ", 'opponents': ['pest']"),
        match_act(ada, over, "rematch"),
        match_act(ada, open, "join"),
        match_act(ada, bobs, "join"),
    };
    for (int i = 0; i < COUNT_OF(refused); i++)
        expect_mention(expect_json(refused[i], 403, "{'code': 'forbidden', 'rule': 'blocking'}"),
                       "detail", "You have blocked pest");
    expect_json(match_act(pest, over, "rematch"), 403, "{'rule': 'blocked'}");
}

SERVER_TEST(blocks, part_two_who_wait_in_one_match) {
    Client ada = sign_up(server, "ada"), pest = sign_up(server, "pest");
    Client bob = sign_up(server, "bob");
    const struct {
        Client creator;
        const char *left;
    } cases[] = {{ada, "['ada', 'bob']"}, {pest, "['pest', 'bob']"}, {bob, "['bob', 'pest']"}};
    const char *ids[COUNT_OF(cases)];
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ids[i] = id_of(match_create(cases[i].creator, TEAMS ", 'side': 'x'"));
        const Client joiners[] = {ada, pest, bob};
        for (int j = 0; j < COUNT_OF(joiners); j++)
            expect_status(post(joiners[j], match_path(ids[i], "join"), "side=x"), 200);
    }
    block(ada, pest);
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_json(get(ada, "/v1/matches/%s", ids[i]), 200,
                    "{'status': 'waiting', 'players.x': %s}", cases[i].left);
    server_verify(server);
}

SERVER_TEST(blocks, let_only_the_first_sit_of_two_whom_a_third_invites) {
    Client ada = sign_up(server, "ada"), pest = sign_up(server, "pest");
    block(ada, pest);
    const char *id = id_of(match_create(sign_up(server, "bob"),
                                        TEAMS ", 'teammates': ['ada'], 'opponents': ['pest']"));
    expect_json(match_act(ada, id, "join"), 200, "{'invited': []}");
    expect_json(match_act(pest, id, "join"), 403, "{'rule': 'blocked'}");
}

SERVER_TEST(blocks, end_an_invitation_whose_sender_has_left_the_match) {
    Client ada = sign_up(server, "ada"), pest = sign_up(server, "pest");
    const char *id = id_of(match_create(pest, TEAMS ", 'opponents': ['ada']"));
    expect_status(match_act(sign_up(server, "friend"), id, "join"), 200);
    expect_json(match_act(pest, id, "leave"), 200, "{'invited': ['ada']}");
    block(ada, pest);
    expect_json(get(ada, "/v1/matches?invited=ada"), 200, "{'items': []}");
    expect_json(match_act(ada, id, "join"), 403, "{'rule': 'blocking'}");
}

/* What a block stops. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

#define RATED "'game': 'ultimate', 'rated': true"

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

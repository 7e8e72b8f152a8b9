/* Closed registration, and sites for members only. */
#include <string.h>

#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

#define ADMIN_TOKEN "the-admin-token"

static Client admit(const Server *server) {
    Reply *made = expect_status(post(with_token(anonymous(server), ADMIN_TOKEN), "/v1/players",
                                     "name=ada&password=long-enough-words"),
                                201);
    return with_token(anonymous(server), reply_text(made, "token"));
}

PROCESS_TEST(private_sites, closed_registration_is_not_opened_by_a_roster) {
    Server *server = server_start(
        (ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN, "--registration", "closed"}});
    Client ada = admit(server);
    expect_problem(post(anonymous(server), "/v1/players", "name=eve"), 403, "forbidden");
    expect_problem(post(ada, "/v1/players", "name=eve"), 403, "forbidden");
    Tournament cup = {reply_text(tournament_create(ada, ""), "id"), ada};
    expect_mention(
        expect_problem(tournament_act(cup, ada, "roster", "'rows': ['Eve']"), 403, "forbidden"),
        "detail", "may_enrol");
    expect_status(get(anonymous(server), "/v1/players/ada"), 200);
    expect_json(get(anonymous(server), "/v1/site"), 200, "{'registration': 'closed'}");
}

PROCESS_TEST(private_sites, members_only_shows_a_stranger_nothing_under_v1) {
    Server *server =
        server_start((ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN, "--members-only"}});
    Client ada = admit(server), stranger = anonymous(server);
    const char *path;
    json_t *paths = reply_find(get(stranger, "/openapi.json"), "paths"), *operations;
    json_object_foreach(paths, path, operations) {
        if (strncmp(path, "/v1/", 4) != 0 || !json_object_get(operations, "get"))
            continue;
        const char *filled = text_replace(text_replace(path, "{", ""), "}", "");
        if (strcmp(path, "/v1/site") != 0) /* it has the privacy notice, and whom to ask */
            expect_problem(get(stranger, "%s", filled), 401, "unauthorized");
        expect_problem(get(with_token(stranger, "made-up"), "%s", filled), 401, "unauthorized");
    }
    expect_status(post(stranger, "/v1/players", "name=eve"), 401);
    expect_status(post(ada, "/v1/players", "name=eve"), 403);
    expect_status(post(stranger, "/v1/games/ultimate/replay", "{}"), 401);
    expect_status(post(stranger, "/v1/tokens", "name=ada&password=long-enough-words"), 201);
    expect_status(get(stranger, "/"), 200);
    expect_status(get(stranger, "/healthz"), 200);
    expect_status(get(ada, "/v1/export"), 200);
    expect_status(get(with_token(ada, ADMIN_TOKEN), "/v1/players/ada"), 200);
}

SERVER_TEST(private_sites, no_cache_may_keep_what_was_read_with_a_token) {
    Tournament cup = tournament_start(server, 2, "");
    const char *standings = text("/v1/tournaments/%s/standings", cup.id);
    const char *const paths[] = {standings,     text("%s?format=csv", standings),
                                 "/v1/export",  "/v1/me",
                                 "/v1/me/sync", "/v1/me/blocks",
                                 "/v1/matches"};
    for (int i = 0; i < COUNT_OF(paths); i++)
        expect_header(expect_status(get(cup.organiser, "%s", paths[i]), 200), "Cache-Control",
                      "no-store");
    const char *known =
        text("If-None-Match: %s", reply_header(get(cup.organiser, "%s", standings), "ETag"));
    expect_header(expect_status(get(with_header(cup.organiser, known), "%s", standings), 304),
                  "Cache-Control", "no-store");
    expect_header(get(anonymous(server), "%s", standings), "Cache-Control", "no-cache");
}

/* A client that sleeps at random, and knows only what /v1/me/sync tells it. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/harness.h"

enum { STEPS = 400, FLOOD = 130 };

typedef struct {
    Client client;
    const char *cursor;
    json_t *versions; /* by match */
} Sleeper;

static void wake(Sleeper *sleeper) {
    Reply *news;
    do {
        news = expect_status(get(sleeper->client, "/v1/me/sync?cursor=%s", sleeper->cursor), 200);
        sleeper->cursor = reply_text(news, "next_cursor");
        for (int i = 0; i < reply_number(news, "matches.#"); i++)
            json_object_set(sleeper->versions, reply_text(news, text("matches.%d.id", i)),
                            reply_find(news, text("matches.%d.version", i)));
    } while (json_is_true(reply_find(news, "more")));
}

static const char *invite(Client other) {
    return reply_text(match_create(other, "'game': 'ultimate', 'opponent': 'ada'"), "id");
}

/* The sleeper's own acts are those of another device. Refusals are part of the game. */
static void act(const Client *both, const char *id, unsigned *seed) {
    static const char *const ACTIONS[] = {"join", "join", "resign", "abort", "leave"};
    Reply *match = get(both[0], "/v1/matches/%s", id);
    if (reply_number(match, "legal_moves.#") && rand_r(seed) % 3)
        match_move(both[strcmp(reply_text(match, "to_move.0"), "ada") != 0], id,
                   random_legal_move(match, seed), reply_number(match, "ply"));
    else
        match_act(both[rand_r(seed) % 3 == 0], id, ACTIONS[rand_r(seed) % COUNT_OF(ACTIONS)]);
}

SERVER_TEST(sleeping, sync_alone_gives_every_matchs_true_state) {
    const Client both[] = {sign_up(server, "ada"), sign_up(server, "bob")};
    Sleeper sleeper = {both[0], reply_text(get(both[0], "/v1/me/sync"), "next_cursor"),
                       json_object()};
    const char *ids[STEPS + FLOOD] = {invite(both[1])};
    int count = 1;
    unsigned seed = 16;
    for (int step = 1; step < STEPS; step++) {
        int dice = rand_r(&seed) % 100;
        if (dice < 12)
            ids[count++] = invite(both[1]);
        else if (dice < 17)
            wake(&sleeper);
        else
            act(both, ids[count - 1 - rand_r(&seed) % (count < 4 ? count : 4)], &seed);
        if (step % 150 == 0) {
            server_kill(server);
            server_restart(server);
        }
    }
    for (int i = 0; i < FLOOD; i++)
        match_act(both[1], ids[count++] = invite(both[1]), "abort");
    wake(&sleeper);
    for (int i = 0; i < count; i++)
        expect_json(get(both[0], "/v1/matches/%s", ids[i]), 200, "{'version': %d}",
                    (int)json_integer_value(json_object_get(sleeper.versions, ids[i])));
    json_decref(sleeper.versions);
}

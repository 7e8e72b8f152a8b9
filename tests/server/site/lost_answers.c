/* A client on a bad network, which can only send again what it got no answer to. */
#include "tests/support/harness.h"

#include <stdlib.h>
#include <unistd.h>

enum { MATCHES = 100, AT_ONCE = 20, LOSS_PERCENT = 25 };

typedef struct {
    Match match;
    Reply *seen;
    const char *moves[81];
} Played;

/* Hangs up unanswered, so the request may be carried out before its repeat, after it, or never. */
static void send_and_hang_up(Client client, const char *path, const char *form) {
    const char *key = client.headers[0] ? text("%s\r\n", client.headers[0]) : "";
    int connection = raw_connect(client.server);
    raw_send(connection, text("POST %s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\n%s"
                              "Content-Length: %zu\r\n\r\n%s",
                              path, client.server->address, client.token, key, strlen(form), form));
    close(connection);
}

static Reply *begin_with_losses(Client client, const char *path, const char *form, unsigned *seed) {
    while (rand_r(seed) % 100 < LOSS_PERCENT) {
        if (rand_r(seed) % 4)
            send_and_hang_up(client, path, form);
        else
            request(client, "POST", path, form); /* carried out for certain, and never read */
    }
    return request_begin(client, "POST", path, form);
}

static void start(Played *played, Client x, Client o, int number, unsigned *seed) {
    Client creator = with_header(x, text("Idempotency-Key: match-%d", number));
    const char *form =
        number % 5 ? "side=x&game=tempest&options.max_plies=16" : "side=x&game=ultimate";
    Reply *created = request_await(begin_with_losses(creator, "/v1/matches", form, seed));
    played->match = (Match){reply_text(expect_status(created, 201), "id"), x, o};
    played->seen = begin_with_losses(o, match_path(played->match.id, "join"), "", seed);
}

/* Sends the next move, unless the match is over. */
static bool advance(Played *played, int ply, unsigned *seed) {
    if (!json_is_null(reply_find(expect_status(request_await(played->seen), 200), "result")))
        return false;
    expect_json(played->seen, 200, "{'ply': %d}", ply);
    played->moves[ply] = random_legal_move(played->seen, seed);
    played->seen =
        begin_with_losses(match_mover(played->match, ply), match_path(played->match.id, "moves"),
                          text("move=%s&ply=%d", played->moves[ply], ply), seed);
    return true;
}

static void expect_each_move_once(const Played *played) {
    Reply *stored = get(played->match.x, "/v1/matches/%s/moves", played->match.id);
    int ply = 0;
    for (; ply < COUNT_OF(played->moves) && played->moves[ply]; ply++)
        expect_json(stored, 200, "{'items.%d.move': '%s'}", ply, played->moves[ply]);
    expect_json(stored, 200, "{'items.#': %d}", ply);
    expect_json(match_show(played->match), 200, "{'status': 'finished', 'version': %d}", ply + 2);
}

SERVER_TEST(lost_answers, a_hundred_matches_finish_with_no_move_doubled) {
    Client ada = sign_up(server, "ada");
    Client bob = sign_up(server, "bob");
    unsigned seed = 1;
    for (int first = 0; first < MATCHES; first += AT_ONCE) {
        Played batch[AT_ONCE] = {0};
        for (int i = 0; i < AT_ONCE; i++)
            start(&batch[i], ada, bob, first + i, &seed);
        for (int ply = 0, live = AT_ONCE; live > 0; ply++) {
            live = 0;
            for (int i = 0; i < AT_ONCE; i++)
                live += advance(&batch[i], ply, &seed);
        }
        for (int i = 0; i < AT_ONCE; i++)
            expect_each_move_once(&batch[i]);
    }
    expect_json(get(ada, "/v1/matches?limit=200"), 200, "{'items.#': %d}", MATCHES);
    expect_json(get(ada, "/v1/players/ada/versus/bob"), 200, "{'played': %d}", MATCHES);
    server_verify(server);
}

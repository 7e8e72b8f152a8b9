#include "tests/support/play.h"

#include <stdlib.h>
#include <string.h>

Client sign_up(const Server *server, const char *name) {
    Reply *player = post(anonymous(server), "/v1/players", "{'name': '%s'}", name);
    expect_status(player, 201);
    return (Client){server, reply_text(player, "name"), reply_text(player, "token")};
}

Reply *match_create(Client creator, const char *settings) {
    return post(creator, "/v1/matches", "{%s}", settings);
}

Match match_start(Client x, Client o, const char *settings) {
    Reply *created = expect_status(match_create(x, text("'side': 'x', %s", settings)), 201);
    Match match = {reply_text(created, "id"), x, o};
    expect_json(match_act(o, match.id, "join"), 200, "{'status': 'active'}");
    return match;
}

Match match_of_ada_and_bob(const Server *server) {
    Client ada = sign_up(server, "ada");
    return match_start(ada, sign_up(server, "bob"), "'game': 'ultimate'");
}

Match match_run_script(Client x, Client o, const Script *script) {
    Match match =
        match_start(x, o, text("'game': '%s', 'options': %s", script->game, script->options));
    expect_json(match_play(match, script->moves), 200, "{'status': 'finished', 'result': %s}",
                script->result);
    return match;
}

const char *match_path(const char *id, const char *action) {
    return text("/v1/matches/%s/%s", id, action);
}

Reply *match_act(Client client, const char *id, const char *action) {
    return request(client, "POST", match_path(id, action), NULL);
}

Reply *match_move(Client client, const char *id, const char *move, int ply) {
    return post(client, match_path(id, "moves"), "{'move': '%s', 'ply': %d}", move, ply);
}

Reply *match_show(Match match) {
    return expect_status(get(anonymous(match.x.server), "/v1/matches/%s", match.id), 200);
}

Client match_mover(Match match, int ply) {
    return ply % 2 == 0 ? match.x : match.o;
}

Reply *match_play(Match match, const char *moves) {
    Reply *reply = match_show(match);
    char *rest = text("%s", moves);
    for (int ply = reply_number(reply, "ply"); rest; ply++) {
        reply = match_move(match_mover(match, ply), match.id, strsep(&rest, " "), ply);
        expect_json(reply, 200, "{'ply': %d}", ply + 1);
    }
    return reply;
}

const char *moves_as_list(const char *moves) {
    return text("['%s']", text_replace(moves, " ", "','"));
}

const char *random_legal_move(const Reply *match, unsigned *seed) {
    int count = reply_number(match, "legal_moves.#");
    require(count > 0, "no legal move in\n%s", reply_describe(match));
    return reply_text(match, text("legal_moves.%d", rand_r(seed) % count));
}

const char *matches_create(Client creator, int count, const char *settings) {
    Reply *replies[25];
    for (int left = count - 1, some; left > 0; left -= some) {
        some = left < COUNT_OF(replies) ? left : COUNT_OF(replies);
        for (int i = 0; i < some; i++)
            replies[i] = request_begin(creator, "POST", "/v1/matches", quoted("{%s}", settings));
        for (int i = 0; i < some; i++)
            expect_status(request_await(replies[i]), 201);
    }
    return reply_text(expect_status(match_create(creator, settings), 201), "id");
}

Reply *match_await_review(Client client, const char *id) {
    Reply *reply;
    while ((reply = get(client, "%s", match_path(id, "review")))->status == 202)
        sleep_ms(20);
    return expect_status(reply, 200);
}

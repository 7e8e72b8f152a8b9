#include "tests/server/features/slips/pupils.h"

Reply *class_enrol(Tournament cup) {
    return expect_status(request(cup.organiser, "POST",
                                 text("/v1/tournaments/%s/roster?public_names=true", cup.id),
                                 "Name,ID\nAda,007\nBob,008\n"),
                         200);
}

Tournament class_open(Client teacher, const char *settings) {
    Tournament cup = {reply_text(tournament_create(teacher, settings), "id"), teacher};
    class_enrol(cup);
    return cup;
}

Reply *slip_ask(Tournament cup, const char *player) {
    return tournament_act(cup, cup.organiser, "slips", text("'player': '%s'", player));
}

Reply *slip_give(Tournament cup, const char *player) {
    return expect_status(slip_ask(cup, player), 201);
}

Reply *code_send(const Server *server, const char *code) {
    return post(anonymous(server), "/v1/tokens", "{'code': '%s'}", code);
}

Client holder_of(const Server *server, const Reply *reply) {
    return with_token(anonymous(server), reply_text(reply, "token"));
}

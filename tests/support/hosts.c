#include "tests/support/hosts.h"

#include <string.h>

#include "tests/support/harness.h"

Host host_start(Client owner, const char *members) {
    Reply *made = post(owner, "/v1/hosts", "{%s%s%s'name': 'lab'}", members, *members ? ", " : "",
                       text("%s%s", strstr(members, "'jobs'") ? "" : "'jobs': 1, ",
                            strstr(members, "'languages'") ? "" : "'languages': ['python'], "));
    return (Host){reply_text(expect_status(made, 201), "id"), owner};
}

Reply *host_tasks(Host host) {
    return expect_status(request(host.owner, "POST", text("/v1/hosts/%s/tasks", host.id), NULL),
                         200);
}

Reply *host_await_tasks(Host host, int count) {
    Reply *tasks = host_tasks(host);
    for (int tries = 0; reply_number(tasks, "items.#") != count && tries < 2000; tries++) {
        sleep_ms(10);
        tasks = host_tasks(host);
    }
    return expect_json(tasks, 200, "{'items.#': %d}", count);
}

Reply *host_report_trial(Host host, const char *program, const char *members) {
    return post(host.owner, text("/v1/hosts/%s/trials/%s", host.id, program), "{%s}", members);
}

Reply *host_report_game(Host host, const char *match, const char *members) {
    return post(host.owner, text("/v1/hosts/%s/games/%s", host.id, match), "{%s}", members);
}

const char *host_moves(int ply, const char *moves) {
    return text("'ply': %d, 'moves': [{'think_ms': 10, 'move': '%s'}]", ply,
                text_replace(moves, " ", "'},{'think_ms':10,'move':'"));
}

Reply *host_hand_in(Tournament tournament, int number, const char *source) {
    const char *path = text("/v1/tournaments/%s/programs?filename=bot.py", tournament.id);
    return expect_status(
        request(entrant(tournament.organiser.server, number), "POST", path, source), 202);
}

void host_make_ready(Tournament tournament, int count) {
    Host host = host_start(tournament.organiser, text("'tournaments': ['%s']", tournament.id));
    for (int number = 1; number <= count; number++) {
        const char *id = reply_text(host_hand_in(tournament, number, text("# p%d", number)), "id");
        expect_json(host_await_tasks(host, 1), 200, "{'items.0.id': '%s'}", id);
        expect_status(host_report_trial(host, id, "'status': 'ready', 'language': 'python'"), 204);
    }
    expect_status(request(host.owner, "DELETE", text("/v1/hosts/%s", host.id), NULL), 204);
}

Tournament hosted_start(const Server *server, int count, const char *settings) {
    Tournament tournament =
        tournament_open(server, count, text(HOSTED "%s%s", *settings ? ", " : "", settings));
    host_make_ready(tournament, count);
    expect_status(tournament_act(tournament, tournament.organiser, "start", ""), 200);
    return tournament;
}

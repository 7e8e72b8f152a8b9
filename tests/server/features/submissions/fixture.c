#include "tests/server/features/submissions/fixture.h"

#include <stdlib.h>

const char *programs_path(Tournament tournament, const char *query) {
    return text("/v1/tournaments/%s/programs?%s", tournament.id, query);
}

Reply *hand_in(Tournament tournament, Client client, const char *query, const char *body) {
    return request(client, "POST", programs_path(tournament, query), body);
}

Reply *list_programs(Tournament tournament, Client client, const char *query) {
    return request(client, "GET", programs_path(tournament, query), NULL);
}

Reply *show_program(Client client, const Reply *version) {
    return get(client, "/v1/programs/%s", reply_text(version, "id"));
}

Reply *download(Client client, const Reply *version) {
    return get(client, "/v1/programs/%s/file", reply_text(version, "id"));
}

char *noise(int size, unsigned seed) {
    char *letters = scope_alloc((size_t)size + 1);
    for (int i = 0; i < size; i++)
        letters[i] = (char)('a' + rand_r(&seed) % 26);
    return letters;
}

Reply *hand_in_by_curl(Tournament tournament, Client client, const char *query, const char *flag,
                       const char *argument) {
    const char *url = text("http://%s%s", client.server->address, programs_path(tournament, query));
    Process *curl =
        process_start(WORDS("curl", "-sS", "--noproxy", "*", "-w", "%{stderr}%{http_code}",
                            "--oauth2-bearer", client.token, flag, argument, url),
                      NULL);
    expect_exit(curl, 0);
    Reply *reply = reply_new(text("curl %s %s %s", flag, argument, url));
    reply->status = (int)strtol(curl->err, NULL, 10);
    buffer_append(&reply->body, curl->out, strlen(curl->out));
    reply_finish(reply);
    return reply;
}

void settle(Tournament tournament, const Reply *version, const char *members) {
    Host host =
        host_start(tournament.organiser, text("'jobs': 32, 'tournaments': ['%s']", tournament.id));
    const char *id = reply_text(version, "id");
    for (int tries = 0; !strstr(host_tasks(host)->body.data, id); tries++)
        require(tries < 100, "no host is given %s", id);
    expect_status(host_report_trial(host, id, members), 204);
    expect_status(request(host.owner, "DELETE", text("/v1/hosts/%s", host.id), NULL), 204);
}

void make_ready(Tournament tournament, const Reply *version) {
    settle(tournament, version, "'status': 'ready', 'language': 'python'");
}

const char *play_crash(Host host, const char *x_log, const char *o_log) {
    const char *id = reply_text(host_await_tasks(host, 1), "items.0.id");
    const char *report =
        text("'ply': 0, 'moves': [], 'failure': {'cause': 'crash'}, 'logs': {'x': '%s', 'o': '%s'}",
             x_log, o_log);
    expect_status(host_report_game(host, id, report), 204);
    return id;
}

void await_sql(const Server *server, const char *sql, long wanted) {
    for (int tries = 0; ask_number(server->db, sql) != wanted; tries++) {
        require(tries < 2000, "%s gives %ld, not %ld", sql, ask_number(server->db, sql), wanted);
        sleep_ms(10);
    }
}

#include "tests/cluster/cluster.h"

#include <signal.h>
#include <sys/wait.h>

static const char *named(const char *url, const char *suffix) {
    return text("%s%s%s", url, strchr(url, '?') ? "" : "?application_name=", suffix);
}

Cluster cluster_start(const char *url) {
    Cluster cluster = {url};
    cluster.a =
        server_start_shifted((ServerOptions){.db = named(url, "a"),
                                             .flags = {"--threads", "1"},
                                             .environment = {"MORPION_WEBHOOK_ALLOW=127.0.0.1"}});
    ServerOptions options = cluster.a->options;
    options.db = named(url, "b");
    cluster.b = server_start(options);
    options.db = named(url, "c");
    cluster.c = server_start(options);
    return cluster;
}

Server *cluster_server(Cluster cluster, int number) {
    return (Server *[]){cluster.a, cluster.b, cluster.c}[number % 3];
}

Client via(const Server *server, Client client) {
    client.server = server;
    return client;
}

Match match_via(const Server *server, Match match) {
    return (Match){match.id, via(server, match.x), via(server, match.o)};
}

const char *connections_of(const Server *server) {
    return text("application_name = '%s'", strrchr(server->db, '=') + 1);
}

void server_freeze(const Server *server) {
    const char *busy = text("SELECT count(*) FROM pg_stat_activity WHERE %s AND state <> 'idle'"
                            " AND pid <> pg_backend_pid()",
                            connections_of(server));
    for (;; sleep_ms(5)) {
        kill(server->process->pid, SIGSTOP);
        waitid(P_PID, (id_t)server->process->pid, &(siginfo_t){0}, WSTOPPED | WNOWAIT);
        if (ask_number(server->db, busy) == 0)
            return;
        server_thaw(server);
    }
}

void server_thaw(const Server *server) {
    kill(server->process->pid, SIGCONT);
}

void server_await_health(const Server *server) {
    for (long start_ms = now_ms(); get(anonymous(server), "/healthz")->status != 200; sleep_ms(20))
        require(now_ms() - start_ms < PATIENCE_MS, "/healthz does not recover");
}

Process *expect_refusal(Process *process, const char *reason) {
    require(strcasestr(expect_exit(process, 1)->err, reason), "`%s` does not say \"%s\":\n%s",
            process->command, reason, process->err);
    return process;
}

#include "tests/support/server.h"

#include "tests/support/database.h"
#include "tests/support/files.h"
#include "tests/support/postgres.h"
#include "tests/support/raw.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char morpion_binary[] = MORPION_BINARY;

static Process *spawn(const ServerOptions *options, const char *address) {
    const char *arguments[8 + COUNT_OF(options->flags)] = {
        morpion_binary, "serve", "--listen", address, "--db", options->db,
    };
    int count = 6;
    if (!options->rate_limit)
        arguments[count++] = "--no-rate-limit";
    memcpy(arguments + count, options->flags, sizeof options->flags);
    return process_start(arguments, options->environment);
}

static void await_listening(Server *server, Process *process) {
    const char *port = process_await_line(process, "listening on http://127.0.0.1:");
    char *end = NULL;
    server->port = (int)strtol(port, &end, 10);
    require(server->port > 0 && *end == '\0', "the server listens on \"%s\", not on a port", port);
    server->address = text("127.0.0.1:%d", server->port);
    server->process = process;
}

static void stop_if_running(void *resource) {
    Server *server = resource;
    if (server->process)
        server_stop(server);
}

Server *server_adopt(Process *process, const char *db) {
    Server *server = scope_alloc(sizeof *server);
    *server = (Server){.db = db, .options.db = db, .port_holder = -1};
    await_listening(server, process);
    scope_check_at_end(stop_if_running, server);
    return server;
}

/* It has no home, like one that has just been upgraded, so the server does not take it for a
 * backup. A test that names its own `db` has the server make that. */
static const char *copy_new_site(void) {
    const char *path = scratch_path("morpion.db");
    file_write_bytes(path, file_read(NEW_SITE));
    run_sql(path, "UPDATE site SET home = '', id = lower(hex(randomblob(6)))");
    return path;
}

Server *server_start(ServerOptions options) {
    if (!options.db)
        options.db = on_postgresql() ? postgres_new_site() : copy_new_site();
    Server *server = server_adopt(spawn(&options, "127.0.0.1:0"), options.db);
    server->options = options;
    return server;
}

static void end_with(Server *server, int signal_number, int status) {
    Process *process = server->process;
    require(process, "the server is not running");
    require(!process_has_ended(process), "the server ended by itself with status %d:\n%s",
            process->status, process->err);
    server->process = NULL;
    kill(process->pid, signal_number);
    expect_exit(process, status);
    /* Tests run side by side, and another could be given this port before the restart. */
    server->port_holder = raw_hold_port(server->port);
}

void server_stop(Server *server) {
    end_with(server, SIGTERM, 0);
}

void server_kill(Server *server) {
    end_with(server, SIGKILL, 128 + SIGKILL);
}

void server_restart(Server *server) {
    stop_if_running(server);
    await_listening(server, spawn(&server->options, server->address));
    if (server->port_holder >= 0)
        close(server->port_holder);
    server->port_holder = -1;
}

void server_verify(Server *server) {
    stop_if_running(server);
    expect_exit(morpion("verify", "--db", server->db), 0);
}

const char *server_await_log(const Server *server, const char *part) {
    for (long start_ms = now_ms();; sleep_ms(10)) {
        const char *log = file_read(server->process->err_path).data, *found = strstr(log, part);
        if (found)
            return found;
        require(now_ms() - start_ms < 60000, "the log never says \"%s\":\n%s", part, log);
    }
}

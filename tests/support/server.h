/* The real morpion binary as a child process. A test may start any number of servers. */
#ifndef MORPION_TESTS_SERVER_H
#define MORPION_TESTS_SERVER_H

#include "tests/support/process.h"

extern const char morpion_binary[];

/* Starts any morpion command: expect_exit(morpion("verify", "--db", server->db), 0). */
#define morpion(...) process_start(WORDS(morpion_binary, __VA_ARGS__), NULL)

typedef struct {
    const char *db;             /* a path or URL; NULL for a new, empty database */
    const char *flags[8];       /* further arguments of `serve` */
    const char *environment[8]; /* "NAME=value" words; the last stays NULL */
    bool rate_limit;            /* leaves out --no-rate-limit */
} ServerOptions;

typedef struct {
    Process *process; /* NULL while stopped */
    const char *db;
    const char *address; /* "127.0.0.1:PORT" */
    int port;
    ServerOptions options;
    int port_holder;
} Server;

/* Returns once the server listens, on a free port of loopback. A server that still runs at the end
 * of the test is stopped as by server_stop, so a leak or an unclean exit fails the test. */
Server *server_start(ServerOptions options);
/* Takes over a `morpion serve` that the test has started in its own way. */
Server *server_adopt(Process *process, const char *db);
/* Sends SIGTERM, and requires exit status 0. */
void server_stop(Server *server);
/* Sends SIGKILL, and requires that nothing else had ended the server before. */
void server_kill(Server *server);
/* Starts it again on the same port and database, stopping it first if it runs. */
void server_restart(Server *server);
/* Requires that `morpion verify` accepts the database. Stops the server first if it runs. */
void server_verify(Server *server);

/* Waits until its log has this text, and returns the log from there on. */
const char *server_await_log(const Server *server, const char *part);

#endif

/* Plain sockets on loopback, for what libcurl will not send. */
#ifndef MORPION_TESTS_RAW_H
#define MORPION_TESTS_RAW_H

#include "tests/support/reply.h"
#include "tests/support/server.h"

/* Returns a connected socket, which the caller may close. */
int raw_connect(const Server *server);
/* The same with small buffers at both ends, which a few dozen unread answers fill. */
int raw_connect_narrow(const Server *server);
void raw_send(int connection, const char *bytes);
/* Reads until the server hangs up, then closes the socket. All that follows the first answer's
 * headers is the body. */
Reply *raw_read_reply(int connection);
/* The three above in one. The request should say "Connection: close". */
Reply *raw_request(const Server *server, const char *bytes);

/* Listens on a free port, for the server to call. Returns the socket. */
int raw_listen(int *port);
/* Waits for a caller, and returns its socket. */
int raw_accept(int listener);

/* Binds the port without listening, so that the system gives it to nobody else while a server that
 * sets SO_REUSEADDR can still take it. Returns the socket, or -1. */
int raw_hold_port(int port);

#endif

/* Requests through libcurl. Any number may be in flight: all advance whenever the test waits. */
#ifndef MORPION_TESTS_HTTP_H
#define MORPION_TESTS_HTTP_H

#include "tests/support/reply.h"
#include "tests/support/server.h"

/* Who asks, and whom. A value: copy it and change `server` or `token` freely. */
typedef struct {
    const Server *server;
    const char *name;  /* of the player, or NULL */
    const char *token; /* sent as a bearer token, unless NULL */
    const char *headers[4];
} Client;

Client anonymous(const Server *server);
Client with_token(Client client, const char *token);
/* `header` is "Name: value", or "Name:" to leave out one that libcurl adds. */
Client with_header(Client client, const char *header);

/* get(client, "/v1/matches/%s", id) */
#define get(client, ...) request(client, "GET", text(__VA_ARGS__), NULL)
/* post(client, "/v1/players", "{'name': '%s'}", name): every ' in the body becomes ". */
#define post(client, path, ...) request(client, "POST", path, quoted(__VA_ARGS__))
#define quoted(...) text_replace(text(__VA_ARGS__), "'", "\"")

/* Sends the path and the body (NULL for none) as they are. A body goes with the form type, as
 * `curl -d` sends it. A broken connection sets the reply's `error` and does not fail the test. */
Reply *request(Client client, const char *method, const char *path, const char *body);

/* As request, without waiting. Nothing is sent before the next wait, so requests that are begun
 * together race, each on a connection of its own. */
Reply *request_begin(Client client, const char *method, const char *path, const char *body);
Reply *request_await(Reply *reply);
/* Waits until a stream's body so far contains `part`; fails the test if it ends without. */
Reply *request_await_text(Reply *reply, const char *part);
/* Hangs up on a request in flight. */
void request_cancel(Reply *reply);
/* Advances all requests, returning when one is done or after about `longest_ms`. */
void requests_advance(int longest_ms);
/* Takes what has arrived, and has the kernel acknowledge it now instead of a little later. */
void requests_acknowledge(void);
/* Waits for all of them, and returns how many have this status. */
int requests_count_status(Reply *const replies[], int count, int status);

/* One value of /metrics, by its name and labels, with ' for ". */
long server_metric(const Server *server, const char *name);

#endif

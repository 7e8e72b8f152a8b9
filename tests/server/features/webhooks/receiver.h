/* A webhook's receiver, which answers only when and as the test says. */
#ifndef MORPION_TESTS_SERVER_FEATURES_WEBHOOKS_RECEIVER_H
#define MORPION_TESTS_SERVER_FEATURES_WEBHOOKS_RECEIVER_H

#include "tests/support/harness.h"
#include "tests/support/time_travel.h"

#define WEBHOOK_ADMIN_TOKEN "an-admin-token-for-tests"
#define WEBHOOK_FLAGS                                                                              \
    { "--webhook-allow", "127.0.0.1", "--admin-token", WEBHOOK_ADMIN_TOKEN }
#define WEBHOOK_TEST(suite, name)                                                                  \
    SCOPED_TEST(suite, name, Server *server,                                                       \
                server_start_shifted((ServerOptions){.flags = WEBHOOK_FLAGS}))

typedef struct {
    int listener, port;
} Receiver;

/* With a webhook of the owner's, for these events with commas between, or with "" for all. */
Receiver receiver_open(Client owner, const char *events);
/* A further webhook that leads there. */
void receiver_add(Receiver receiver, Client owner, const char *events);
/* Waits for the next message, and answers with this status, which headers may follow. The message
 * is given as if it were an answer of 200. */
Reply *receiver_answer(Receiver receiver, const char *status);
/* Takes the next message, and requires its type and the id of its data. */
Reply *receiver_expect(Receiver receiver, const char *type, const char *id);

/* Gives the match's id. */
const char *invite_ada(Client sender);
/* Waits until the query gives that number. */
void await_number(const Server *server, const char *sql, long wanted);
Client the_admin(const Server *server);

#endif

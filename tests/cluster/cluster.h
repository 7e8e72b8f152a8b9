/* Several servers on one PostgreSQL. */
#ifndef MORPION_TESTS_CLUSTER_H
#define MORPION_TESTS_CLUSTER_H

#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

enum { PATIENCE_MS = 60000 };

#define ULTIMATE "'game': 'ultimate'"

typedef struct {
    const char *url;
    Server *a, *b, *c; /* time_pass moves the clocks of all, for as long as `a` runs */
} Cluster;

Cluster cluster_start(const char *url);

#define CLUSTER_TEST(suite, name)                                                                  \
    SCOPED_TEST(suite, name, Cluster cluster, cluster_start(postgres_new_site()))

Server *cluster_server(Cluster cluster, int number); /* any number: they go round */
Client via(const Server *server, Client client);
Match match_via(const Server *server, Match match);

/* The condition on pg_stat_activity for this server's connections. */
const char *connections_of(const Server *server);
/* Suspends the process, at a moment when it holds up no other. */
void server_freeze(const Server *server);
void server_thaw(const Server *server);
void server_await_health(const Server *server);

/* Requires that the command fails with status 1 and says why. Returns it. */
Process *expect_refusal(Process *process, const char *reason);

#endif

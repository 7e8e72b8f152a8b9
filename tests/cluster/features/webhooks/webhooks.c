/* A webhook's messages go out in order, whichever server hears of them and whichever is left. */
#include <sys/socket.h>
#include <unistd.h>

#include "tests/cluster/cluster.h"
#include "tests/support/raw.h"

enum { INVITATIONS = 9, LEASE_S = 30 };

static int receive_for(Client client) {
    int port = 0, listener = raw_listen(&port);
    expect_status(post(client, "/v1/webhooks", "url=http://127.0.0.1:%d/", port), 201);
    return listener;
}

static const char *invite_ada(const Server *server, Client bob) {
    return reply_text(match_create(via(server, bob), ULTIMATE ", 'opponent': 'ada'"), "id");
}

/* Requires that the next message is about this match, and returns its unanswered connection. */
static int expect_message(int listener, const char *id) {
    int connection = raw_accept(listener);
    const char *heard = "";
    for (char last = 0; last != '}';) {
        char piece[4096];
        ssize_t size = recv(connection, piece, sizeof piece, 0);
        require(size > 0, "the message breaks off: %s", heard);
        heard = text("%s%.*s", heard, (int)size, piece);
        last = piece[size - 1];
    }
    require(strstr(heard, id), "the message is not about %s: %s", id, heard);
    return connection;
}

static void acknowledge(int connection) {
    raw_send(connection, "HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n");
    close(connection);
}

CLUSTER_TEST(webhooks, each_message_goes_once_and_in_order) {
    int listener = receive_for(sign_up(cluster.a, "ada"));
    Client bob = sign_up(cluster.a, "bob");
    const char *ids[INVITATIONS];
    for (int i = 0; i < INVITATIONS; i++)
        ids[i] = invite_ada(cluster_server(cluster, i), bob);
    for (int i = 0; i < INVITATIONS; i++)
        acknowledge(expect_message(listener, ids[i]));
    postgres_await(cluster.url, "SELECT count(*) FROM messages", "0");
}

CLUSTER_TEST(webhooks, another_server_sends_what_a_killed_one_had_in_hand) {
    int listener = receive_for(sign_up(cluster.a, "ada"));
    Client bob = sign_up(cluster.a, "bob");
    server_kill(cluster.b);
    server_freeze(cluster.a); /* so that `c` takes the message */
    const char *first = invite_ada(cluster.c, bob);
    int unanswered = expect_message(listener, first);
    server_thaw(cluster.a);
    const char *second = invite_ada(cluster.a, bob);
    server_kill(cluster.c);
    close(unanswered);
    time_pass(cluster.a, LEASE_S + 1);
    acknowledge(expect_message(listener, first));
    acknowledge(expect_message(listener, second));
    postgres_await(cluster.url, "SELECT count(*) FROM messages", "0");
    server_verify(cluster.a);
}

#include "tests/server/features/webhooks/receiver.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/database.h"
#include "tests/support/raw.h"

enum { AWAITED_MS = 30000 };

Receiver receiver_open(Client owner, const char *events) {
    Receiver receiver = {0};
    receiver.listener = raw_listen(&receiver.port);
    receiver_add(receiver, owner, events);
    return receiver;
}

void receiver_add(Receiver receiver, Client owner, const char *events) {
    expect_status(post(owner, "/v1/webhooks", "url=http://127.0.0.1:%d/%s%s", receiver.port,
                       *events ? "&events=" : "", events),
                  201);
}

static void read_byte(int connection, Received *into) {
    char byte;
    require(recv(connection, &byte, 1, 0) == 1, "the message breaks off: %s", into->data);
    buffer_append(into, &byte, 1);
}

Reply *receiver_answer(Receiver receiver, const char *status) {
    int connection = raw_accept(receiver.listener);
    Reply *message = reply_new("a webhook's message");
    while (!strstr(message->headers.data, "\r\n\r\n"))
        read_byte(connection, &message->headers);
    size_t size = strtoul(reply_header(message, "Content-Length"), NULL, 10);
    while (message->body.size < size)
        read_byte(connection, &message->body);
    raw_send(connection,
             text("HTTP/1.1 %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n", status));
    close(connection);
    message->status = 200;
    reply_finish(message);
    return message;
}

Reply *receiver_expect(Receiver receiver, const char *type, const char *id) {
    return expect_json(receiver_answer(receiver, "204"), 200, "{'type': '%s', 'data.id': '%s'}",
                       type, id);
}

const char *invite_ada(Client sender) {
    return reply_text(match_create(sender, "'game': 'ultimate', 'opponent': 'ada'"), "id");
}

void await_number(const Server *server, const char *sql, long wanted) {
    for (long start_ms = now_ms(); ask_number(server->db, sql) != wanted; sleep_ms(10))
        require(now_ms() - start_ms < AWAITED_MS, "%s gives %ld, not %ld", sql,
                ask_number(server->db, sql), wanted);
}

Client the_admin(const Server *server) {
    return with_token(anonymous(server), WEBHOOK_ADMIN_TOKEN);
}

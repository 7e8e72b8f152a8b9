#include "tests/support/raw.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_TIMEOUT_S = 60 };

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)port),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
}

static int open_socket(void) {
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    require(descriptor >= 0, "cannot open a socket: %s", strerror(errno));
    return descriptor;
}

static int connect_to(const Server *server, int connection) {
    struct timeval timeout = {.tv_sec = READ_TIMEOUT_S};
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    struct sockaddr_in address = loopback(server->port);
    require(connect(connection, (struct sockaddr *)&address, sizeof address) == 0,
            "cannot connect to %s: %s", server->address, strerror(errno));
    return connection;
}

int raw_connect(const Server *server) {
    return connect_to(server, open_socket());
}

int raw_connect_narrow(const Server *server) {
    int connection = open_socket(), buffer_size = 4096, segment_size = 536;
    setsockopt(connection, SOL_SOCKET, SO_RCVBUF, &buffer_size, sizeof buffer_size);
    /* The kernel sizes the sender's buffer by the segment, which is huge on loopback. */
    setsockopt(connection, IPPROTO_TCP, TCP_MAXSEG, &segment_size, sizeof segment_size);
    return connect_to(server, connection);
}

void raw_send(int connection, const char *bytes) {
    while (*bytes) {
        ssize_t sent = send(connection, bytes, strlen(bytes), MSG_NOSIGNAL);
        require(sent > 0, "cannot send: %s", strerror(errno));
        bytes += sent;
    }
}

static void split_headers(Reply *reply) {
    Received *headers = &reply->headers;
    char *blank_line = strstr(headers->data, "\r\n\r\n");
    if (!blank_line)
        return;
    size_t length = (size_t)(blank_line - headers->data) + strlen("\r\n\r\n");
    buffer_append(&reply->body, headers->data + length, headers->size - length);
    headers->size = length;
    headers->data[length] = '\0';
    reply->status = (int)strtol(headers->data + strcspn(headers->data, " "), NULL, 10);
}

Reply *raw_read_reply(int connection) {
    Reply *reply = reply_new("a raw request");
    char piece[4096];
    ssize_t size = 0;
    while ((size = recv(connection, piece, sizeof piece, 0)) > 0)
        buffer_append(&reply->headers, piece, (size_t)size);
    /* A server that closes without reading the whole request causes a reset. */
    if (size < 0 && errno != ECONNRESET)
        reply->error = text("%s", strerror(errno));
    close(connection);
    split_headers(reply);
    reply_finish(reply);
    return reply;
}

Reply *raw_request(const Server *server, const char *bytes) {
    int connection = raw_connect(server);
    raw_send(connection, bytes);
    Reply *reply = raw_read_reply(connection);
    reply->request = text("%.300s", bytes);
    return reply;
}

int raw_listen(int *port) {
    int listener = open_socket();
    struct timeval timeout = {.tv_sec = READ_TIMEOUT_S};
    setsockopt(listener, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    require(bind(listener, (struct sockaddr *)&address, size) == 0 &&
                listen(listener, SOMAXCONN) == 0 &&
                getsockname(listener, (struct sockaddr *)&address, &size) == 0,
            "cannot listen: %s", strerror(errno));
    *port = ntohs(address.sin_port);
    return listener;
}

int raw_accept(int listener) {
    int connection = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    require(connection >= 0, "nobody calls: %s", strerror(errno));
    return connection;
}

int raw_hold_port(int port) {
    int holder = open_socket();
    int yes = 1;
    setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    struct sockaddr_in address = loopback(port);
    if (bind(holder, (struct sockaddr *)&address, sizeof address) == 0)
        return holder;
    close(holder);
    return -1;
}

#include "tests/http/client.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Criterion's own assertions cost a message to the runner even when they hold. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            cr_assert_fail(__VA_ARGS__);                                                           \
    } while (0)

int client_connect(const char *address) {
    struct sockaddr_in server = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)strtol(strrchr(address, ':') + 1, NULL, 10)),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    struct timeval patience = {.tv_sec = PATIENCE_MS / 1000};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    REQUIRE(connect(fd, (struct sockaddr *)&server, sizeof server) == 0, "connect: %s",
            strerror(errno));
    return fd;
}

static void send_all(int fd, const char *bytes, size_t size) {
    REQUIRE(send(fd, bytes, size, MSG_NOSIGNAL) == (ssize_t)size, "send: %s", strerror(errno));
}

void client_send(int fd, const char *text) {
    send_all(fd, text, strlen(text));
}

void client_send_filler(int fd, size_t size) {
    char block[8192];
    memset(block, 'x', sizeof block);
    for (; size > sizeof block; size -= sizeof block)
        send_all(fd, block, sizeof block);
    send_all(fd, block, size);
}

void client_get(int fd, const char *target) {
    char request[4096];
    (void)snprintf(request, sizeof request, "GET %s HTTP/1.1\r\nHost: test\r\n\r\n", target);
    client_send(fd, request);
}

static void read_exactly(int fd, char *into, size_t size) {
    ssize_t got = size ? recv(fd, into, size, MSG_WAITALL) : 0;
    REQUIRE(got == (ssize_t)size, "read %zd of %zu bytes: %s", got, size, strerror(errno));
}

Reply client_read_head(int fd) {
    Reply reply = {0};
    for (size_t size = 0; size < 4 || strcmp(reply.head + size - 4, "\r\n\r\n") != 0; size++) {
        REQUIRE(size + 1 < sizeof reply.head, "endless head: %s", reply.head);
        read_exactly(fd, reply.head + size, 1);
    }
    REQUIRE(strncmp(reply.head, "HTTP/1.1 ", 9) == 0, "not an answer: %s", reply.head);
    reply.status = (int)strtol(reply.head + 9, NULL, 10);
    return reply;
}

Reply client_read_reply(int fd) {
    Reply reply = client_read_head(fd);
    const char *length = strstr(reply.head, "Content-Length: ");
    size_t size = length ? strtoul(strchr(length, ' '), NULL, 10) : 0;
    REQUIRE(size < sizeof reply.body, "a body of %zu bytes", size);
    read_exactly(fd, reply.body, size);
    return reply;
}

void client_expect(int fd, const char *text) {
    char got[256] = "";
    read_exactly(fd, got, strlen(text));
    REQUIRE(strcmp(got, text) == 0, "read \"%s\", not \"%s\"", got, text);
}

void client_expect_end(int fd) {
    char got[256] = "";
    ssize_t size = recv(fd, got, sizeof got - 1, 0);
    REQUIRE(size == 0, "no orderly end: %s", size > 0 ? got : strerror(errno));
    close(fd);
}

bool client_drain(int fd) {
    char block[65536];
    ssize_t size;
    while ((size = recv(fd, block, sizeof block, 0)) > 0)
        continue;
    REQUIRE(size == 0 || errno == ECONNRESET, "no end: %s", strerror(errno));
    close(fd);
    return size == 0;
}

bool client_has_input(int fd, int wait_ms) {
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, wait_ms) > 0;
}

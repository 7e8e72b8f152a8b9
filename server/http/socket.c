#include "server/http/socket.h"

#include <errno.h>
#include <linux/tcp.h> /* the C library's tcp_info lacks the byte counts */
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    BACKLOG = 65535, /* the kernel lowers it to its own limit */
    HOST_SIZE = 256,
    MOST_UNSENT_SIZE = 64 * 1024,
    STATE_ESTABLISHED = 1,
};

static void turn_on(int fd, int level, int option) {
    int on = 1;
    setsockopt(fd, level, option, &on, sizeof on);
}

static bool is_port(const char *text) {
    size_t size = strspn(text, "0123456789");
    return size >= 1 && size <= 5 && !text[size] && strtol(text, NULL, 10) <= UINT16_MAX;
}

/* Returns the port, or NULL if the address is malformed. */
static const char *split_address(const char *address, char host[HOST_SIZE]) {
    const char *colon = strrchr(address, ':');
    if (!colon || !is_port(colon + 1))
        return NULL;
    size_t size = (size_t)(colon - address);
    if (size >= 2 && address[0] == '[' && colon[-1] == ']') {
        address++;
        size -= 2;
    } else if (memchr(address, ':', size)) {
        return NULL;
    }
    if (!size || size >= HOST_SIZE)
        return NULL;
    memcpy(host, address, size);
    host[size] = '\0';
    return colon + 1;
}

static int listen_at(const struct addrinfo *place) {
    int fd = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -1;
    turn_on(fd, SOL_SOCKET, SO_REUSEADDR);
    turn_on(fd, IPPROTO_TCP, TCP_NODELAY); /* accepted sockets inherit it */
    /* And this. Else the kernel takes megabytes, outside any budget, for a client who reads none.
     */
    setsockopt(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT_SIZE}, sizeof(int));
    if (bind(fd, place->ai_addr, place->ai_addrlen) == 0 && listen(fd, BACKLOG) == 0)
        return fd;
    int reason = errno;
    close(fd);
    errno = reason;
    return -1;
}

/* A name may have addresses that this machine lacks. A port in use is final, though: with a second
 * server on the name's next address, clients would reach either. */
static int listen_at_first(const struct addrinfo *places) {
    int fd = listen_at(places);
    while (fd < 0 && errno != EADDRINUSE && (places = places->ai_next))
        fd = listen_at(places);
    return fd;
}

static int explain(const char *address, const char *reason, char *error, size_t error_size) {
    (void)snprintf(error, error_size, "cannot listen on %s: %s", address, reason);
    return -1;
}

int socket_listen(const char *address, char *error, size_t error_size) {
    char host[HOST_SIZE];
    const char *port = split_address(address, host);
    if (!port)
        return explain(address, "write HOST:PORT or [IPV6]:PORT, with a port from 0 to 65535",
                       error, error_size);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *places;
    int failure = getaddrinfo(host, port, &hints, &places);
    if (failure)
        return explain(address, gai_strerror(failure), error, error_size);
    int fd = listen_at_first(places);
    if (fd < 0)
        explain(address, strerror(errno), error, error_size);
    freeaddrinfo(places);
    return fd;
}

void socket_format_address(int fd, char text[SOCKET_ADDRESS_TEXT_SIZE]) {
    SocketAddress address = {0};
    socklen_t size = sizeof address;
    char host[64] = "", port[8] = "";
    getsockname(fd, &address.any, &size);
    getnameinfo(&address.any, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    (void)snprintf(text, SOCKET_ADDRESS_TEXT_SIZE, strchr(host, ':') ? "[%s]:%s" : "%s:%s", host,
                   port);
}

SocketProgress socket_read_progress(int fd) {
    struct tcp_info info = {0};
    socklen_t size = sizeof info;
    if (getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &size) != 0)
        return (SocketProgress){0};
    return (SocketProgress){
        .received_size = info.tcpi_bytes_received,
        .delivered_size = info.tcpi_bytes_acked,
        .has_undelivered = info.tcpi_unacked || info.tcpi_notsent_bytes,
        .peer_closed = info.tcpi_state != STATE_ESTABLISHED,
    };
}

bool socket_has_unread(int fd) {
    int size = 0;
    return ioctl(fd, FIONREAD, &size) == 0 && size > 0;
}

void socket_send_last_words(int fd, const char *text) {
    send(fd, text, strlen(text), MSG_NOSIGNAL | MSG_DONTWAIT);
}

void socket_flush(int fd) {
    turn_on(fd, IPPROTO_TCP, TCP_NODELAY);
}

void socket_reset_on_close(int fd) {
    struct linger at_once = {.l_onoff = 1, .l_linger = 0};
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
}

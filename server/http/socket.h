/* What the transport asks of TCP. */
#ifndef MORPION_SERVER_HTTP_SOCKET_H
#define MORPION_SERVER_HTTP_SOCKET_H

#include <netinet/in.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

enum { SOCKET_ADDRESS_TEXT_SIZE = 80 };

/* Returns a listening socket that does not block, or -1 and says why in `error`. */
int socket_listen(const char *address, char *error, size_t error_size);
void socket_format_address(int fd, char text[SOCKET_ADDRESS_TEXT_SIZE]);

typedef struct {
    uint64_t received_size, delivered_size; /* since the connection began */
    bool has_undelivered;
    bool peer_closed;
} SocketProgress;

SocketProgress socket_read_progress(int fd);
bool socket_has_unread(int fd);
/* Sends a short text without waiting, on a socket that is about to be closed. */
void socket_send_last_words(int fd, const char *text);
/* Sends what the kernel holds back in the hope of more. */
void socket_flush(int fd);
/* Makes the coming close drop what is unsent, and tell the peer of a failure. */
void socket_reset_on_close(int fd);

#endif

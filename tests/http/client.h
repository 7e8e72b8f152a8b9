/* A client that sends exactly the bytes it is given. Any surprise fails the test. */
#ifndef MORPION_TESTS_HTTP_CLIENT_H
#define MORPION_TESTS_HTTP_CLIENT_H

#include <stdbool.h>
#include <stddef.h>

enum { PATIENCE_MS = 20000 }; /* only reached when a test is about to fail */

typedef struct {
    int status;
    char head[2048];
    char body[16384];
} Reply;

/* Takes the loopback address that http_server_address gives. */
int client_connect(const char *address);
void client_send(int fd, const char *text);
void client_send_filler(int fd, size_t size);
void client_get(int fd, const char *target);
Reply client_read_head(int fd);
Reply client_read_reply(int fd);
/* Reads as many bytes as the text has, and compares. */
void client_expect(int fd, const char *text);
/* An orderly end, with nothing before it. Closes the socket. */
void client_expect_end(int fd);
/* Reads to the end and closes the socket. Returns false if the end was a reset. */
bool client_drain(int fd);
bool client_has_input(int fd, int wait_ms);

#endif

/* Keep-alive HTTP connections. All share one epoll loop, so whatever waits also drives the load. */
#ifndef MORPION_TESTS_BENCH_SPEED_LINK_H
#define MORPION_TESTS_BENCH_SPEED_LINK_H

#include <sys/socket.h>

#include "tests/bench/speed/answer.h"

typedef struct {
    char url[128];
    struct sockaddr_storage socket;
    socklen_t size;
} Address;

/* From "http://HOST:PORT". */
Address address_parse(const char *url);

typedef struct Link Link;
/* It may send on any link, but close none. */
typedef void (*LinkHandler)(Link *link);

struct Link {
    const Address *address;
    int socket;
    Answer answer;
    double sent_ms;
    /* Each may be NULL. An answer that is not a 2xx is fatal, unless `takes_refusals`. */
    LinkHandler on_data, on_answer;
    void *owner;
    bool takes_refusals; /* a 409, a 429 or a 503 is an answer like any other */
    bool takes_any_status;
};

/* The link must stay where it is until it is closed, and so must the address. */
void link_open(Link *link, const Address *address);
/* The same from the `source`th address of the loopback network, for limits that go by address. */
void link_open_from(Link *link, const Address *address, unsigned source);
void link_close(Link *link);
/* It stays open, and nothing more is read from it. */
void link_ignore(const Link *link);
/* For a forked process, which must not read its parent's links. */
void links_forget(void);

/* A GET if `body` is NULL, else a POST. `token` may be NULL. */
void link_send(Link *link, const char *path, const char *token, const char *body);
void link_send_as(Link *link, const char *method, const char *path, const char *token,
                  const char *body);

/* Each runs every link meanwhile. A server that falls silent is fatal. */
void links_run_for(double duration_ms);
void links_run_until(bool (*done)(const void *context), const void *context);
void link_await(const Link *link);

#endif

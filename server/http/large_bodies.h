/* The memory that bodies over the usual size may take: all together, and each sender's. A body
 * counts for what has come of it, so to promise much and send little holds nothing. */
#ifndef MORPION_SERVER_HTTP_LARGE_BODIES_H
#define MORPION_SERVER_HTTP_LARGE_BODIES_H

#include "server/http/http.h"

typedef struct { /* starts as all zeroes */
    struct Holder *holder;
    size_t size;
} LargeBody;

/* Whether it may grow to that size. The sender is only asked for at first. */
bool large_body_grow(LargeBody *body, size_t size, const HttpConfig *config,
                     const HttpExchange *exchange);
/* Harmless if it holds nothing. */
void large_body_release(LargeBody *body);

#endif

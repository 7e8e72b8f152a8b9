/* An answer's bytes, which any number of clients may be taking at once. A large one is sent in
 * blocks, in turn with its like, and counts against the budget while anybody is being sent it. */
#ifndef MORPION_SERVER_SITE_CALLS_BODY_H
#define MORPION_SERVER_SITE_CALLS_BODY_H

#include "common/buffer.h"
#include "server/base/cache.h"
#include "server/http/http.h"

enum { BODY_BLOCK_SIZE = 32 * 1024 };

typedef struct Body {
    Shared shared;
    const char *bytes;
    size_t size;
    char *owned; /* the bytes, unless they are the binary's */
    atomic_int senders;
    struct Body *_Atomic packed; /* its gzip, once there is one; it is held */
} Body;

/* Takes the buffer's bytes, and leaves it empty. */
Body *body_from_buffer(Buffer *buffer);
Body *body_from_constant(const char *bytes, size_t size);

/* Quick, and the same on every server, for an ETag. */
uint64_t body_digest(const char *bytes, size_t size);

/* On any thread: gives it `packed`, unless it has that. */
void body_pack(Body *body);

/* False if it would go over the budget. Otherwise body_send must follow. */
bool body_reserve(Body *body, Budget *budget, bool insists);
/* Answers the exchange. */
void body_send(Body *body, Budget *budget, HttpExchange *exchange, const HttpHead *head);

#endif

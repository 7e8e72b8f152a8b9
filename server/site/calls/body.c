#include "server/site/calls/body.h"

#include <sodium.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/base/gzip.h"

typedef struct {
    Body *body;
    Budget *budget;
    size_t sent;
} Sending;

static void destroy(Shared *shared) {
    shared_release(((Body *)shared)->packed);
    free(((Body *)shared)->owned);
    free(shared);
}

Body *body_from_constant(const char *bytes, size_t size) {
    Body *body = memory_new(sizeof *body);
    *body = (Body){{1, destroy}, bytes, size};
    return body;
}

Body *body_from_buffer(Buffer *buffer) {
    char *bytes = memory_resize(buffer->data, buffer->size); /* without its room to grow */
    Body *body = body_from_constant(bytes, buffer->size);
    body->owned = bytes;
    *buffer = (Buffer){0};
    return body;
}

uint64_t body_digest(const char *bytes, size_t size) {
    static const unsigned char NO_SECRET[crypto_shorthash_KEYBYTES];
    uint64_t digest;
    crypto_shorthash((unsigned char *)&digest, (const unsigned char *)bytes, size, NO_SECRET);
    return digest;
}

void body_pack(Body *body) {
    if (body->packed)
        return;
    Buffer bytes = {0};
    gzip_add(&(Gzip){0}, body->bytes, body->size, true, &bytes);
    Body *packed = body_from_buffer(&bytes), *none = NULL;
    if (!atomic_compare_exchange_strong(&body->packed, &none, packed))
        shared_release(packed);
}

static int64_t cost_of(const Body *body) {
    return body->owned ? (int64_t)body->size : 0;
}

static void give_back(Body *body, Budget *budget) {
    budget_charge(budget, -BODY_BLOCK_SIZE - (--body->senders ? 0 : cost_of(body)));
}

/* Each sender pays for its block, and the body is paid for once. */
bool body_reserve(Body *body, Budget *budget, bool insists) {
    int64_t cost = BODY_BLOCK_SIZE + (body->senders++ ? 0 : cost_of(body));
    bool fits = budget_charge(budget, cost);
    if (!fits && !insists)
        give_back(body, budget);
    return fits || insists;
}

static ssize_t pull(void *context, char *into, size_t room) {
    Sending *sending = context;
    size_t size = MIN(room, sending->body->size - sending->sent);
    memcpy(into, sending->body->bytes + sending->sent, size);
    sending->sent += size;
    return size ? (ssize_t)size : HTTP_STREAM_END;
}

static void closed(void *context) {
    Sending *sending = context;
    give_back(sending->body, sending->budget);
    shared_release(sending->body);
    free(sending);
}

void body_send(Body *body, Budget *budget, HttpExchange *exchange, const HttpHead *head) {
    Sending *sending = memory_new(sizeof *sending);
    *sending = (Sending){shared_hold(body), budget};
    http_answer_stream(
        exchange, head,
        &(HttpStream){pull, closed, sending, BODY_BLOCK_SIZE, .bulky = true, .size = body->size});
}

#include "server/http/large_bodies.h"

#include <pthread.h>
#include <stdlib.h>
#include <uthash.h>

#include "common/memory.h"

typedef struct Holder {
    UT_hash_handle hh;
    HttpSender sender;
    size_t size;
    int body_count;
} Holder;

/* Of all loops together, so that more cores do not mean more memory. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Holder *holders;
static size_t total_size;

static Holder *join_holder(HttpSender sender) {
    Holder *holder;
    pthread_mutex_lock(&lock);
    HASH_FIND(hh, holders, &sender.key, sizeof sender.key, holder);
    if (!holder) {
        holder = memory_new(sizeof *holder);
        holder->sender = sender;
        HASH_ADD(hh, holders, sender.key, sizeof sender.key, holder);
    }
    holder->body_count++;
    pthread_mutex_unlock(&lock);
    return holder;
}

bool large_body_grow(LargeBody *body, size_t size, const HttpConfig *config,
                     const HttpExchange *exchange) {
    if (!body->holder)
        body->holder =
            join_holder(config->find_sender ? config->find_sender(config->context, exchange)
                                            : (HttpSender){.share = HTTP_ROOM_FOR_LARGE_BODIES});
    Holder *holder = body->holder;
    size_t more = size - body->size;
    pthread_mutex_lock(&lock);
    bool fits = total_size + more <= HTTP_ROOM_FOR_LARGE_BODIES &&
                holder->size + more <= holder->sender.share;
    if (fits) {
        total_size += more;
        holder->size += more;
        body->size = size;
    }
    pthread_mutex_unlock(&lock);
    return fits;
}

void large_body_release(LargeBody *body) {
    Holder *holder = body->holder;
    if (!holder)
        return;
    pthread_mutex_lock(&lock);
    total_size -= body->size;
    holder->size -= body->size;
    if (--holder->body_count == 0) {
        HASH_DEL(holders, holder);
        free(holder);
    }
    pthread_mutex_unlock(&lock);
    *body = (LargeBody){0};
}

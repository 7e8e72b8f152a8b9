/* Unchanging objects that threads share, and a bounded cache of them. */
#ifndef MORPION_SERVER_BASE_CACHE_H
#define MORPION_SERVER_BASE_CACHE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The first member of such an object. It starts with one holder. */
typedef struct Shared {
    atomic_int holders;
    void (*destroy)(struct Shared *shared);
} Shared;

/* Both take NULL. */
void *shared_hold(void *object);
void shared_release(void *object);

/* Any thread may use a cache. It holds its objects, and so does whoever gets one from it. */
typedef struct Cache Cache;

Cache *cache_new(size_t capacity);
void cache_free(Cache *cache);

void *cache_get(Cache *cache, const char *key);
/* For whoever knows the object to be the newest. */
void cache_put(Cache *cache, const char *key, void *object);
/* The same for an object that counts `weight` times against the capacity. */
void cache_put_weighing(Cache *cache, const char *key, void *object, size_t weight);

/* For a reader, whose object may have gone stale while it was read. It takes the generation
 * before reading; the offer is ignored if the key is there, or if anything has left since. */
uint64_t cache_generation(Cache *cache);
void cache_offer(Cache *cache, const char *key, void *object, uint64_t generation);

/* Without `is_stale` it removes everything. */
void cache_remove_if(Cache *cache, bool (*is_stale)(const void *object, const void *context),
                     const void *context);

#endif

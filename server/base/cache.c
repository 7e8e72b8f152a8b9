#include "server/base/cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <uthash.h>

#include "common/memory.h"

void *shared_hold(void *object) {
    if (object)
        atomic_fetch_add_explicit(&((Shared *)object)->holders, 1, memory_order_relaxed);
    return object;
}

void shared_release(void *object) {
    Shared *shared = object;
    if (shared && atomic_fetch_sub_explicit(&shared->holders, 1, memory_order_acq_rel) == 1)
        shared->destroy(shared);
}

typedef struct {
    UT_hash_handle hh;
    void *object;
    size_t weight;
    bool used; /* since it last came up for eviction */
    char key[];
} Entry;

struct Cache {
    pthread_mutex_t lock;
    Entry *entries; /* oldest first */
    size_t capacity, weight;
    _Atomic uint64_t generation;
};

Cache *cache_new(size_t capacity) {
    Cache *cache = memory_new(sizeof *cache);
    *cache = (Cache){PTHREAD_MUTEX_INITIALIZER, .capacity = capacity};
    return cache;
}

static Entry *find(Cache *cache, const char *key) {
    Entry *entry;
    HASH_FIND_STR(cache->entries, key, entry);
    return entry;
}

static void attach(Cache *cache, Entry *entry) {
    HASH_ADD_KEYPTR(hh, cache->entries, entry->key, strlen(entry->key), entry);
}

static void detach(Cache *cache, Entry *entry) {
    HASH_DEL(cache->entries, entry); // NOLINT(clang-analyzer-*): it cannot follow uthash's lists
}

static void drop(Cache *cache, Entry *entry) {
    detach(cache, entry);
    cache->weight -= entry->weight;
    shared_release(entry->object);
    free(entry);
}

/* A second chance for entries in use comes close to dropping the least recently used, and spares
 * each hit from reordering anything. */
static void evict(Cache *cache) {
    while (cache->entries->used) {
        Entry *entry = cache->entries;
        entry->used = false;
        detach(cache, entry);
        attach(cache, entry);
    }
    drop(cache, cache->entries);
    cache->generation++;
}

static void add(Cache *cache, const char *key, void *object, size_t weight) {
    while (cache->entries && cache->weight + weight > cache->capacity)
        evict(cache);
    size_t size = strlen(key) + 1;
    Entry *entry = memory_new(sizeof *entry + size);
    memcpy(entry->key, key, size);
    entry->object = shared_hold(object);
    entry->weight = weight;
    cache->weight += weight;
    attach(cache, entry);
}

void *cache_get(Cache *cache, const char *key) {
    pthread_mutex_lock(&cache->lock);
    Entry *entry = find(cache, key);
    void *object = entry ? shared_hold(entry->object) : NULL;
    if (entry && !entry->used) /* a write would take its memory from the other cores */
        entry->used = true;
    pthread_mutex_unlock(&cache->lock);
    return object;
}

void cache_put(Cache *cache, const char *key, void *object) {
    pthread_mutex_lock(&cache->lock);
    Entry *entry = find(cache, key);
    void *replaced = entry ? entry->object : NULL;
    if (entry)
        entry->object = shared_hold(object);
    else
        add(cache, key, object, 1);
    pthread_mutex_unlock(&cache->lock);
    shared_release(replaced);
}

void cache_put_weighing(Cache *cache, const char *key, void *object, size_t weight) {
    pthread_mutex_lock(&cache->lock);
    Entry *entry = find(cache, key);
    if (entry)
        drop(cache, entry);
    add(cache, key, object, weight);
    pthread_mutex_unlock(&cache->lock);
}

uint64_t cache_generation(Cache *cache) {
    return cache->generation;
}

void cache_offer(Cache *cache, const char *key, void *object, uint64_t generation) {
    pthread_mutex_lock(&cache->lock);
    if (generation == cache->generation && !find(cache, key))
        add(cache, key, object, 1);
    pthread_mutex_unlock(&cache->lock);
}

void cache_remove_if(Cache *cache, bool (*is_stale)(const void *object, const void *context),
                     const void *context) {
    pthread_mutex_lock(&cache->lock);
    for (Entry *entry = cache->entries, *next; entry; entry = next) {
        next = entry->hh.next;
        if (!is_stale || is_stale(entry->object, context))
            drop(cache, entry);
    }
    cache->generation++;
    pthread_mutex_unlock(&cache->lock);
}

void cache_free(Cache *cache) {
    cache_remove_if(cache, NULL, NULL);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

#include "server/programs/building/cache.h"

#include <poll.h>

#include "server/base/thread.h"
#include "server/programs/building/folders.h"

enum { WAKE_CHECK_MS = 20 };

void build_cache_open(BuildCache *cache, size_t most_builds, int64_t most_size) {
    *cache = (BuildCache){.most_builds = most_builds, .most_size = most_size};
    pthread_mutex_init(&cache->lock, NULL);
    thread_condition_init(&cache->finished);
}

static void destroy(KeptBuild *build) {
    if (build->folder)
        folder_remove(build->folder);
    free(build->folder);
    words_free(&build->command);
    buffer_free(&build->log);
    free(build);
}

void build_cache_close(BuildCache *cache) {
    KeptBuild *build = cache->builds;
    HASH_CLEAR(hh, cache->builds);
    for (KeptBuild *next; build; build = next) {
        next = build->hh.next;
        destroy(build);
    }
    pthread_cond_destroy(&cache->finished);
    pthread_mutex_destroy(&cache->lock);
}

KeptBuild *build_cache_new_apart(void) {
    KeptBuild *build = memory_new(sizeof *build);
    build->holders = 1;
    buffer_text(&build->log, "");
    return build;
}

/* It also goes to the end of the order. */
static void hold(BuildCache *cache, KeptBuild *build) {
    build->holders++;
    HASH_DEL(cache->builds, build);
    HASH_ADD(hh, cache->builds, key, BUILD_KEY_SIZE, build);
}

KeptBuild *build_cache_find(BuildCache *cache, const unsigned char key[BUILD_KEY_SIZE]) {
    KeptBuild *build;
    pthread_mutex_lock(&cache->lock);
    HASH_FIND(hh, cache->builds, key, BUILD_KEY_SIZE, build);
    bool is_found = build && build->state == KEPT_FINISHED;
    if (is_found)
        hold(cache, build);
    pthread_mutex_unlock(&cache->lock);
    return is_found ? build : NULL;
}

KeptBuild *build_cache_take(BuildCache *cache, const unsigned char key[BUILD_KEY_SIZE], int wake,
                            bool *is_new) {
    KeptBuild *build;
    pthread_mutex_lock(&cache->lock);
    for (;;) {
        HASH_FIND(hh, cache->builds, key, BUILD_KEY_SIZE, build);
        if (!build || build->state == KEPT_FINISHED)
            break;
        if (poll(&(struct pollfd){wake, POLLIN}, 1, 0) > 0) {
            pthread_mutex_unlock(&cache->lock);
            return NULL;
        }
        thread_condition_wait(&cache->finished, &cache->lock, WAKE_CHECK_MS);
    }
    *is_new = !build;
    if (build) {
        hold(cache, build);
    } else {
        build = build_cache_new_apart();
        build->state = KEPT_UNFINISHED;
        memcpy(build->key, key, BUILD_KEY_SIZE);
        HASH_ADD(hh, cache->builds, key, BUILD_KEY_SIZE, build);
    }
    pthread_mutex_unlock(&cache->lock);
    return build;
}

/* Takes out one that should go, or gives NULL. */
static KeptBuild *take_surplus(BuildCache *cache) {
    pthread_mutex_lock(&cache->lock);
    bool is_over = HASH_COUNT(cache->builds) > cache->most_builds || cache->size > cache->most_size;
    KeptBuild *build = is_over ? cache->builds : NULL;
    while (build && build->holders)
        build = build->hh.next;
    if (build) {
        HASH_DEL(cache->builds, build);
        cache->size -= build->size;
    }
    pthread_mutex_unlock(&cache->lock);
    return build;
}

/* Nobody waits for the lock while a folder is removed. */
static void trim(BuildCache *cache) {
    for (KeptBuild *surplus; (surplus = take_surplus(cache));)
        destroy(surplus);
}

void build_cache_finish(BuildCache *cache, KeptBuild *build) {
    pthread_mutex_lock(&cache->lock);
    if (build->build.status == BUILD_TROUBLE || build->build.status == BUILD_WOKEN) {
        HASH_DEL(cache->builds, build);
        build->state = KEPT_NOWHERE;
    } else {
        cache->size += build->size;
        build->state = KEPT_FINISHED;
    }
    pthread_cond_broadcast(&cache->finished);
    pthread_mutex_unlock(&cache->lock);
    trim(cache);
}

void build_cache_release(BuildCache *cache, KeptBuild *build) {
    pthread_mutex_lock(&cache->lock);
    bool is_over = --build->holders == 0 && build->state == KEPT_NOWHERE;
    pthread_mutex_unlock(&cache->lock);
    if (is_over)
        destroy(build);
    trim(cache);
}

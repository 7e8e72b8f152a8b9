/* The builds that have been made, by a digest of what they were made from. Whoever first asks for
 * one makes it, and the others wait. Those that nobody holds go when there are too many, the least
 * recently used first. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_CACHE_H
#define MORPION_SERVER_PROGRAMS_BUILDING_CACHE_H

#include <pthread.h>

#include "common/hash_table.h"
#include "server/programs/building/build.h"
#include "server/programs/building/words.h"

enum { BUILD_KEY_SIZE = 32 };

typedef struct {
    Build build; /* first, so that a caller's pointer to it is one to this */
    /* What `build` points to. */
    Buffer log;
    Words command;
    char *folder; /* or NULL */
    int64_t size; /* of the folder */

    /* The rest is the cache's own. */
    unsigned char key[BUILD_KEY_SIZE];
    enum { KEPT_NOWHERE, KEPT_UNFINISHED, KEPT_FINISHED } state;
    int holders;
    UT_hash_handle hh;
} KeptBuild;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t finished;
    KeptBuild *builds; /* in order of their last use */
    int64_t size, most_size;
    size_t most_builds;
} BuildCache;

void build_cache_open(BuildCache *cache, size_t most_builds, int64_t most_size);
void build_cache_close(BuildCache *cache);

/* Holds a build. If `is_new`, the caller must fill it in and finish it. NULL if `wake` (a
 * descriptor, or -1) became readable while another was making it. */
KeptBuild *build_cache_take(BuildCache *cache, const unsigned char key[BUILD_KEY_SIZE], int wake,
                            bool *is_new);
/* Holds one that is finished, or gives NULL. */
KeptBuild *build_cache_find(BuildCache *cache, const unsigned char key[BUILD_KEY_SIZE]);
/* One that met trouble or was woken is not kept, so whoever asks next makes it again. */
void build_cache_finish(BuildCache *cache, KeptBuild *build);
/* Holds a build that is in no cache. */
KeptBuild *build_cache_new_apart(void);
void build_cache_release(BuildCache *cache, KeptBuild *build);

#endif

#include "server/site/service/opening.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "db/backup_date.h"
#include "server/site/commit/damage.h"
#include "server/site/commit/writer.h"
#include "server/site/matches/awaited.h"

enum {
    CACHED_MATCHES = 8192,
    CACHED_IDENTITIES = 16384,
    MAX_QUEUED_READS = 16384,
    MAX_QUEUED_HASHES = 256,
    MAX_QUEUED_JOBS = 1024,
    MAX_HASHERS = 4,
    NICENESS = 5,
};

static bool open_writer(Site *site, const char *database, char error[STORE_ERROR_SIZE]) {
    Store *store = store_open(database, STORE_WRITER, error);
    if (!store)
        return false;
    site->is_shared = store_is_shared(store);
    store_begin_reading(store);
    site->opened_ms = store_load_play_clock(store);
    site->metrics.backed_up_at = store_last_backup_at(store);
    calendar_init(&site->calendar, store_load_date(store).sure_at);
    if (!store_end(store)) {
        snprintf(error, STORE_ERROR_SIZE, "%s", store_error(store));
        store_close(store);
        return false;
    }
    site->clock = play_clock_new(site->opened_ms);
    site->online = online_new(site->clock);
    site->looking = site->wants_looking ? online_new(site->clock) : NULL;
    site->writer = writer_open(site, store, database, error);
    return site->writer;
}

static bool start_readers(Site *site, const char *database, char error[STORE_ERROR_SIZE]) {
    void *stores[SITE_STORES];
    for (int i = 0; i < SITE_STORES; i++) {
        stores[i] = site->stores[i] = store_open(database, STORE_READER, error);
        if (!stores[i])
            return false;
    }
    site->job_readers =
        pool_start(&(PoolConfig){"job-reader", 1, stores, MAX_QUEUED_JOBS, NICENESS});
    site->play_readers =
        pool_start(&(PoolConfig){"play-reader", SITE_READERS, stores + 1, MAX_QUEUED_READS});
    site->readers = pool_start(&(PoolConfig){"reader", SITE_READERS, stores + 1 + SITE_READERS,
                                             MAX_QUEUED_READS, NICENESS});
    return true;
}

extern const Feature PLAYERS_FEATURE, MATCHES_FEATURE;

void site_add_features(const Feature *const *others) {
    features_add(&MATCHES_FEATURE);
    features_add(&PLAYERS_FEATURE);
    for (; *others; others++)
        features_add(*others);
}

Site *site_new(bool has_limits) {
    Site *site = memory_new(sizeof *site);
    site->admin_token_hash = "";
    site->limiter = has_limits ? limiter_new() : NULL;
    site->matches = cache_new(CACHED_MATCHES);
    site->identities = cache_new(CACHED_IDENTITIES);
    site->hub = hub_new();
    arrivals_init(&site->arrivals);
    return site;
}

bool site_open(Site *site, const char *database, char error[STORE_ERROR_SIZE]) {
    if (!open_writer(site, database, error) || !start_readers(site, database, error))
        return false;
    site->hashers = pool_start(&(PoolConfig){"hasher", MIN(pool_background_threads(), MAX_HASHERS),
                                             NULL, MAX_QUEUED_HASHES, NICENESS});
    writer_start(site->writer);
    return true;
}

void site_close(Site *site) {
    Pool *const pools[] = {site->job_readers, site->hashers, site->readers, site->play_readers};
    enum { POOL_COUNT = sizeof pools / sizeof(Pool *) };
    site->halting = true;
    EACH_FEATURE_WITH (stop, feature)
        feature->stop();
    for (int i = 0; i < POOL_COUNT; i++)
        pool_stop(pools[i]);
    for (int i = 0; i < SITE_STORES; i++)
        store_close(site->stores[i]);
    writer_close(site->writer);
    EACH_FEATURE_WITH (free, feature)
        feature->free();
    for (int i = 0; i < POOL_COUNT; i++)
        pool_free(pools[i]);
    awaited_free(site);
    damage_free(site);
    play_clock_free(site->clock);
    arrivals_destroy(&site->arrivals);
    online_free(site->online);
    online_free(site->looking);
    hub_free(site->hub);
    cache_free(site->identities);
    cache_free(site->matches);
    limiter_free(site->limiter);
    free(site);
}

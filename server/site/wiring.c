#include "server/site/state/site.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/memory.h"
#include "server/site/commit/writer.h"
#include "server/site/computer/computer.h"

enum {
    CACHED_MATCHES = 8192,
    CACHED_IDENTITIES = 16384,
    MAX_QUEUED_READS = 16384,
    MAX_QUEUED_HASHES = 256,
    MAX_QUEUED_PAIRINGS = 16,
};

/* Half of the cores at most, which leaves the others to the matches. */
static int background_threads(int most) {
    long half = sysconf(_SC_NPROCESSORS_ONLN) / 2;
    return half < 1 ? 1 : half > most ? most : (int)half;
}

static bool start_readers(Site *site, const char *database, char error[STORE_ERROR_SIZE]) {
    void *workers[SITE_READERS];
    for (int i = 0; i < SITE_READERS; i++) {
        workers[i] = site->reader_stores[i] = store_open(database, STORE_READER, error);
        if (!workers[i])
            return false;
    }
    site->readers = pool_start(&(PoolConfig){"reader", SITE_READERS, workers, MAX_QUEUED_READS});
    return true;
}

Site *site_open(const char *database, bool limits_matches, char error[STORE_ERROR_SIZE]) {
    Site *site = memory_new(sizeof *site);
    site->limits_matches = limits_matches;
    site->matches = cache_new(CACHED_MATCHES);
    site->identities = cache_new(CACHED_IDENTITIES);
    site->hub = hub_new();
    site->writer = writer_open(site, database, error);
    if (!site->writer || !start_readers(site, database, error)) {
        site_close(site);
        return NULL;
    }
    site->hashers = pool_start(
        &(PoolConfig){"hasher", background_threads(4), NULL, MAX_QUEUED_HASHES, .niceness = 5});
    site->pairers =
        pool_start(&(PoolConfig){"pairer", 1, NULL, MAX_QUEUED_PAIRINGS, .niceness = 5});
    site->computer = computer_start(site, background_threads(8));
    writer_start(site->writer);
    return site;
}

void site_close(Site *site) {
    computer_stop(site->computer);
    pool_stop(site->pairers);
    pool_stop(site->hashers);
    pool_stop(site->readers);
    for (int i = 0; i < SITE_READERS; i++)
        store_close(site->reader_stores[i]);
    writer_close(site->writer);
    computer_free(site->computer);
    pool_free(site->pairers);
    pool_free(site->hashers);
    pool_free(site->readers);
    hub_free(site->hub);
    cache_free(site->identities);
    cache_free(site->matches);
    free(site);
}

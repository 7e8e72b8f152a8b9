/* Everything that a running server keeps beside its database. */
#ifndef MORPION_SERVER_SITE_STATE_SITE_H
#define MORPION_SERVER_SITE_STATE_SITE_H

#include "server/base/metrics.h"
#include "server/base/pool.h"
#include "server/site/state/hub.h"
#include "server/site/state/play_clock.h"
#include "server/site/state/presence.h"

enum { SITE_READERS = 3 };

typedef struct {
    bool is_shared; /* with other servers; see peers.h */
    struct Writer *writer;
    Pool *readers; /* each job's worker is a Store */
    Pool *hashers, *pairers;
    struct Computer *computer;
    Store *reader_stores[SITE_READERS];

    Cache *matches;    /* of Snapshot, by id */
    Cache *identities; /* of Identity, by the token's hash */
    Hub *hub;

    PlayClock clock;
    int64_t opened_ms; /* on the play clock */
    Presence seen_players, seen_matches;
    Presence seen_seekers; /* players, but only as they wait for a turn or for events */

    bool limits_matches; /* how many unfinished ones a player may have */
    Metrics metrics;
} Site;

/* NULL says why in `error`. */
Site *site_open(const char *database, bool limits_matches, char error[STORE_ERROR_SIZE]);
/* Nothing may be submitted to it any more. */
void site_close(Site *site);

#endif

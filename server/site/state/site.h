/* Everything that a running server keeps beside its database. service/opening.h opens and closes
 * it. */
#ifndef MORPION_SERVER_SITE_STATE_SITE_H
#define MORPION_SERVER_SITE_STATE_SITE_H

#include "common/now.h"
#include "server/base/limiter.h"
#include "server/base/metrics.h"
#include "server/base/pool.h"
#include "server/site/state/arrivals.h"
#include "server/site/state/calendar.h"
#include "server/site/state/hub.h"
#include "server/site/state/online.h"
#include "server/site/state/play_clock.h"
#include "server/site/state/presence.h"

enum {
    SITE_READERS = 2, /* in each of their two pools */
    SITE_STORES = 2 * SITE_READERS + 1,
};

typedef struct {
    bool is_shared;      /* with other servers; see commit/peers.c */
    atomic_bool halting; /* background work is dropped, to be found again in the store */

    const char *admin_token_hash; /* the service's, or "" */

    /* The worker of each job in these three is a Store. */
    Pool *play_readers; /* only for what a move needs, which is always quick */
    Pool *readers;
    Pool *job_readers; /* for background jobs that read much, so that no request waits for them */
    Store *stores[SITE_STORES];
    Pool *hashers;

    Cache *matches;    /* of Snapshot, by id */
    Cache *identities; /* of Identity, by the token's hash */
    Hub *hub;

    Calendar calendar;
    PlayClock *clock;
    Arrivals arrivals;
    int64_t opened_ms; /* on the play clock */
    Presence seen_players, seen_matches;

    Online *online;
    /* Those of them who are not only in a hidden tab. It is NULL, and so costs nothing, unless a
     * feature sets `wants_looking` as it starts. */
    Online *looking;
    bool wants_looking;
    Limiter *limiter; /* NULL if the limits are lifted */
    Metrics metrics;

    /* Each belongs to a folder above this one. */
    struct Writer *writer;
    struct Follower *follower; /* NULL unless it is shared */
    struct Job *jobs;
    struct Damage *damage;
    struct Awaited *awaited;
} Site;

#endif

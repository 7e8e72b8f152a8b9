/* Requests of play that have come and are not yet decided, wherever they wait. No flag falls at a
 * time after the oldest of them. Any thread may use it. */
#ifndef MORPION_SERVER_SITE_STATE_ARRIVALS_H
#define MORPION_SERVER_SITE_STATE_ARRIVALS_H

#include <pthread.h>
#include <stdbool.h>
#include <sys/queue.h>

#include "server/base/lag.h"

typedef struct Arrival { /* starts as all zeroes */
    TAILQ_ENTRY(Arrival) link;
    int64_t awake_ms; /* see play_clock.h */
    bool is_listed;
} Arrival;

typedef struct {
    Lag unread; /* those that are still in their sockets */
    pthread_mutex_t lock;
    TAILQ_HEAD(ArrivalList, Arrival) list; /* the oldest first */
} Arrivals;

void arrivals_init(Arrivals *arrivals);
void arrivals_destroy(Arrivals *arrivals);

/* A request that moves on enters its next place before it leaves the last. */
void arrivals_enter(Arrivals *arrivals, Arrival *arrival, int64_t awake_ms);
/* Harmless if it has not entered. */
void arrivals_leave(Arrivals *arrivals, Arrival *arrival);

/* The awake time before which none is left. `awake_ms` must have been read before the call. */
int64_t arrivals_settled_ms(Arrivals *arrivals, int64_t awake_ms);

#endif

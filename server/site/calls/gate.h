/* Lets one call through at a time, for work that takes much memory or time. The others wait with
 * nothing but their request, and their owners take turns. Any loop may use it. */
#ifndef MORPION_SERVER_SITE_CALLS_GATE_H
#define MORPION_SERVER_SITE_CALLS_GATE_H

#include <pthread.h>

#include "server/base/fair_queue.h"
#include "server/site/calls/call.h"

/* Starts as all zeroes but for the first two. */
typedef struct {
    pthread_mutex_t lock;
    size_t max_waiting; /* see fair_queue_has_room */
    bool is_taken;
    FairQueue waiting;
} Gate;

/* `then` follows at the call's turn, and must see to gate_leave. If too many wait already, the call
 * is answered instead. */
void gate_enter(Gate *gate, Call *call, Step then);
void gate_leave(Gate *gate);

#endif

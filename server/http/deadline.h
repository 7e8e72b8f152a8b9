/* Timeouts. A request only notes its phase, and a sweep of the loop's connections does the timing,
 * so a request reads no clock. A timeout is never early, and late by at most two sweeps. */
#ifndef MORPION_SERVER_HTTP_DEADLINE_H
#define MORPION_SERVER_HTTP_DEADLINE_H

#include "server/http/http.h"

typedef enum {
    PHASE_IDLE,
    PHASE_RECEIVING,
    PHASE_UNTIMED, /* the client waits for us */
    PHASE_SENDING,
} Phase;

typedef struct {
    Phase phase;
    bool seen; /* by a sweep, which then sets the rest */
    int64_t since_ms;
    uint64_t moved_size; /* received when idle, of the body when receiving, and else delivered */
} Deadline;

static inline void deadline_enter(Deadline *deadline, Phase phase) {
    if (deadline->phase != phase)
        *deadline = (Deadline){.phase = phase};
}

/* Sweeps for as long as the loop has connections. */
void deadline_start_sweeps(HttpLoop *loop);
/* For a loop that stops: gives what is being sent a moment from now, then cuts it. */
void deadline_start_drain(HttpLoop *loop);

#endif

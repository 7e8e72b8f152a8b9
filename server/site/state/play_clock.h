/* The time that matches are played by. It is steady, whatever happens to the date, and it stands
 * still while no move could be taken: after a restart or a storage failure it goes on from the
 * last value that was stored. Any thread may read it. */
#ifndef MORPION_SERVER_SITE_STATE_PLAY_CLOCK_H
#define MORPION_SERVER_SITE_STATE_PLAY_CLOCK_H

#include <stdatomic.h>

#include "server/base/now.h"

typedef struct {
    _Atomic int64_t offset_ms; /* from the machine's steady clock */
    _Atomic int64_t paused_ms; /* what it reads while it is paused; else -1 */
} PlayClock;

static inline int64_t play_clock_now_ms(const PlayClock *clock) {
    int64_t paused_ms = clock->paused_ms;
    return paused_ms >= 0 ? paused_ms : now_steady_ms() + clock->offset_ms;
}

static inline void play_clock_pause(PlayClock *clock, int64_t at_ms) {
    clock->paused_ms = at_ms;
}

/* Makes it run, as if it had read `now_ms` at `steady_ms`. Returns by how much that puts it
 * forward. */
static inline int64_t play_clock_set(PlayClock *clock, int64_t now_ms, int64_t steady_ms) {
    int64_t was_ms = clock->paused_ms >= 0 ? clock->paused_ms : steady_ms + clock->offset_ms;
    clock->offset_ms = now_ms - steady_ms;
    clock->paused_ms = -1;
    return now_ms - was_ms;
}

static inline void play_clock_resume(PlayClock *clock) {
    if (clock->paused_ms >= 0)
        play_clock_set(clock, clock->paused_ms, now_steady_ms());
}

#endif

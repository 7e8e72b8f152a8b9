#include "server/site/state/play_clock.h"

#include <inttypes.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/base/log.h"
#include "server/base/now.h"
#include "server/base/thread.h"

enum {
    PULSE_MS = 20,
    SHORTEST_STALL_MS = 80,
    LOGGED_STALL_MS = 1000,
    CATCHING_UP_MS = 250, /* for reading what has come during a stall */
};

struct PlayClock {
    _Atomic int64_t stalled_ms; /* in all */
    _Atomic int64_t vouched_ms; /* until this steady time, no stall can have gone unnoticed */
    pthread_mutex_t lock;
    int64_t pulse_ms; /* the last, on the raw clock; under the lock */
    pthread_t thread;
    atomic_bool stopping;

    _Atomic int64_t offset_ms;
    _Atomic int64_t paused_ms; /* what it reads while it is paused; else -1 */

    /* Of the last stall. The first is an awake time. */
    _Atomic int64_t caught_up_ms, offset_before_ms;
};

static void strike_off(PlayClock *clock, int64_t steady_ms, int64_t stall_ms) {
    int64_t awake_ms = steady_ms - clock->stalled_ms - stall_ms;
    if (awake_ms > clock->caught_up_ms) /* or else the stall before is not dealt with yet */
        clock->offset_before_ms = clock->offset_ms;
    clock->caught_up_ms = awake_ms + CATCHING_UP_MS;
    clock->stalled_ms += stall_ms;
}

/* Whichever thread first looks at the clock after a stall strikes it off, so none sees it. */
static void pulse(PlayClock *clock) {
    pthread_mutex_lock(&clock->lock);
    int64_t steady_ms = now_steady_ms(); /* first, so that a stall between the two is noticed */
    int64_t raw_ms = now_raw_ms(), gap_ms = raw_ms - clock->pulse_ms;
    if (gap_ms >= SHORTEST_STALL_MS)
        strike_off(clock, steady_ms,
                   gap_ms - PULSE_MS - 2); /* what may have been read already stays */
    clock->pulse_ms = raw_ms;
    clock->vouched_ms = steady_ms + PULSE_MS;
    pthread_mutex_unlock(&clock->lock);
    if (gap_ms >= LOGGED_STALL_MS)
        log_line("the server stood still for %" PRId64 " ms, which is charged to nobody", gap_ms);
}

/* It shows that the process runs while nothing else asks for the time. */
static void *keep_pulse(void *argument) {
    for (PlayClock *clock = argument; !clock->stopping; poll(NULL, 0, PULSE_MS))
        pulse(clock);
    return NULL;
}

PlayClock *play_clock_new(int64_t at_ms) {
    PlayClock *clock = memory_new(sizeof *clock);
    pthread_mutex_init(&clock->lock, NULL);
    clock->pulse_ms = now_raw_ms();
    clock->paused_ms = at_ms;
    thread_start(&clock->thread, "pulse", keep_pulse, clock);
    return clock;
}

void play_clock_free(PlayClock *clock) {
    if (!clock)
        return;
    clock->stopping = true;
    pthread_join(clock->thread, NULL);
    pthread_mutex_destroy(&clock->lock);
    free(clock);
}

int64_t play_clock_awake_ms(PlayClock *clock) {
    for (;;) {
        int64_t stalled_ms = clock->stalled_ms, steady_ms = now_steady_ms();
        if (steady_ms > clock->vouched_ms)
            pulse(clock);
        else if (stalled_ms == clock->stalled_ms)
            return steady_ms - stalled_ms;
    }
}

int64_t play_clock_at(const PlayClock *clock, int64_t awake_ms) {
    int64_t paused_ms = clock->paused_ms;
    return paused_ms >= 0 ? paused_ms : awake_ms + clock->offset_ms;
}

int64_t play_clock_missed_ms(const PlayClock *clock, int64_t awake_ms) {
    if (awake_ms > clock->caught_up_ms)
        return 0;
    return MIN(MAX(clock->offset_ms - clock->offset_before_ms, 0), PLAY_CLOCK_PATIENCE_MS);
}

int64_t play_clock_now_ms(PlayClock *clock) {
    return play_clock_at(clock, play_clock_awake_ms(clock));
}

void play_clock_pause(PlayClock *clock, int64_t at_ms) {
    clock->paused_ms = at_ms;
}

void play_clock_set(PlayClock *clock, int64_t now_ms, int64_t awake_ms) {
    clock->offset_ms = now_ms - awake_ms;
    clock->paused_ms = -1;
}

void play_clock_resume(PlayClock *clock) {
    if (clock->paused_ms >= 0)
        play_clock_set(clock, clock->paused_ms, play_clock_awake_ms(clock));
}

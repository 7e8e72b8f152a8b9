#include "server/site/state/play_clock.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/base/awake.h"

enum {
    LEEWAY_MS = 20, /* a whole pulse, so that a request all but never takes the clock's lock */
    CATCHING_UP_MS = 250, /* for reading what has come during a stall */
};

struct PlayClock {
    _Atomic int64_t offset_ms;
    _Atomic int64_t paused_ms; /* what it reads while it is paused; else -1 */

    /* Of the last stall. The first is an awake time. */
    _Atomic int64_t caught_up_ms, offset_before_ms;
};

static void note_stall(void *context, int64_t now_ms) {
    PlayClock *clock = context;
    if (now_ms > clock->caught_up_ms) /* or else the stall before is not dealt with yet */
        clock->offset_before_ms = clock->offset_ms;
    clock->caught_up_ms = now_ms + CATCHING_UP_MS;
}

PlayClock *play_clock_new(int64_t at_ms) {
    PlayClock *clock = memory_new(sizeof *clock);
    clock->paused_ms = at_ms;
    awake_start((AwakeSettings){LEEWAY_MS, "the server", note_stall, clock});
    return clock;
}

void play_clock_free(PlayClock *clock) {
    if (clock)
        awake_stop();
    free(clock);
}

int64_t play_clock_awake_ms(PlayClock *clock) {
    (void)clock;
    return awake_ms();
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

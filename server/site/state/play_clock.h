/* The time that matches are played by. Any thread may read it. It is built in two steps:
 *
 * Awake time is the steady clock less the stalls of the whole process, as when its machine is
 * paused. It never goes back, and requests are stamped with it.
 *
 * Play time is awake time plus an offset. After a restart or a storage failure it goes on from the
 * last value that was stored, and on a shared store it follows the store's. */
#ifndef MORPION_SERVER_SITE_STATE_PLAY_CLOCK_H
#define MORPION_SERVER_SITE_STATE_PLAY_CLOCK_H

#include <stdint.h>

typedef struct PlayClock PlayClock;

/* It starts paused. */
PlayClock *play_clock_new(int64_t at_ms);
void play_clock_free(PlayClock *clock); /* takes NULL */

int64_t play_clock_awake_ms(PlayClock *clock);
/* The play time at a recent awake time. */
int64_t play_clock_at(const PlayClock *clock, int64_t awake_ms);
int64_t play_clock_now_ms(PlayClock *clock);

/* These are for the writer. */
void play_clock_pause(PlayClock *clock, int64_t at_ms);
/* Makes it run, as if it had read `now_ms` at `awake_ms`. */
void play_clock_set(PlayClock *clock, int64_t now_ms, int64_t awake_ms);
void play_clock_resume(PlayClock *clock);

#endif

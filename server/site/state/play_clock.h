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

/* The longest stall of one server for which the others hold their flags back. */
enum { PLAY_CLOCK_PATIENCE_MS = 10000 };

/* It starts paused. */
PlayClock *play_clock_new(int64_t at_ms);
void play_clock_free(PlayClock *clock); /* takes NULL */

int64_t play_clock_awake_ms(PlayClock *clock);
/* The play time at a recent awake time. */
int64_t play_clock_at(const PlayClock *clock, int64_t awake_ms);
int64_t play_clock_now_ms(PlayClock *clock);
/* A shared store's clock runs on while one of its servers stalls. A request that is read just after
 * the stall may have come at its very beginning. For such an awake time this is how far the clock
 * ran meanwhile, and otherwise 0. */
int64_t play_clock_missed_ms(const PlayClock *clock, int64_t awake_ms);

/* These are for the writer. */
void play_clock_pause(PlayClock *clock, int64_t at_ms);
/* Makes it run, as if it had read `now_ms` at `awake_ms`. */
void play_clock_set(PlayClock *clock, int64_t now_ms, int64_t awake_ms);
void play_clock_resume(PlayClock *clock);

#endif

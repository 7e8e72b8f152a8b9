/* The clock that players are timed by, in the server, the bot and the arena alike. It is the steady
 * clock less the stalls of this process: Ctrl-Z, SIGSTOP, a frozen container, a paused machine. It
 * never goes back, and any thread may read it.
 *
 * A process cannot be told that it stood still, so it has to notice. A thread reads the clock every
 * 20 ms, which is its pulse. A gap of 80 ms or more between two readings can then only be a stall,
 * and is taken off the time. */
#ifndef MORPION_SERVER_BASE_AWAKE_H
#define MORPION_SERVER_BASE_AWAKE_H

#include <stdint.h>

typedef struct {
    /* For so long after a pulse, reading the clock takes no lock. The price is that as much of each
     * stall stays on the clock, since it may have been read already. From 1 to 20. */
    int leeway_ms;
    const char *name; /* if not NULL, long stalls are logged under it, as "the server" */
    /* If not NULL, it hears of each stall before any thread can read the time after it, which is
     * `awake_ms`. It must not read this clock. */
    void (*on_stall)(void *context, int64_t awake_ms);
    void *context;
} AwakeSettings;

/* A process has one such clock, which is right only between these two. */
void awake_start(AwakeSettings settings);
void awake_stop(void);

int64_t awake_us(void);

static inline int64_t awake_ms(void) {
    return awake_us() / 1000;
}

#endif

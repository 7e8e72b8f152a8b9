/* The clock that players are timed by. It is the steady clock less the pauses of this process:
 * Ctrl-Z, SIGSTOP, a frozen container, a paused machine. Any thread may read it. */
#ifndef MORPION_SERVER_PROGRAMS_AWAKE_H
#define MORPION_SERVER_PROGRAMS_AWAKE_H

#include <stdint.h>

/* It is right only between these two. */
void awake_start(void);
void awake_stop(void);

int64_t awake_us(void);

static inline int64_t awake_ms(void) {
    return awake_us() / 1000;
}

#endif

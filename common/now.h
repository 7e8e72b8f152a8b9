/* The machine's clocks. */
#ifndef MORPION_COMMON_NOW_H
#define MORPION_COMMON_NOW_H

#include <stdint.h>
#include <time.h>

static inline int64_t now_read_us(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

/* Since 1970. It may jump, so it is for dates and never for durations. */
static inline int64_t now_wall_ms(void) {
    return now_read_us(CLOCK_REALTIME) / 1000;
}

static inline int64_t now_steady_us(void) {
    return now_read_us(CLOCK_MONOTONIC);
}

static inline int64_t now_steady_ms(void) {
    return now_steady_us() / 1000;
}

/* As the steady clock, but it also counts while the machine sleeps. */
static inline int64_t now_since_boot_ms(void) {
    return now_read_us(CLOCK_BOOTTIME) / 1000;
}

/* For the server's own delays. Nothing adjusts it, whereas tests move the steady clock to let time
 * pass, which must not look like a stall. */
static inline int64_t now_raw_ms(void) {
    return now_read_us(CLOCK_MONOTONIC_RAW) / 1000;
}

#endif

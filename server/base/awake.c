#include "server/base/awake.h"

#include <inttypes.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/now.h"
#include "server/base/log.h"
#include "server/base/thread.h"

enum {
    PULSE_MS = 20,
    SHORTEST_STALL_MS = 80,
    LOGGED_STALL_MS = 1000,
    ROUNDING_MS = 2, /* by which a gap on the raw clock may exceed the steady clock's */
};

static AwakeSettings own;
static _Atomic int64_t stalled_us; /* in all */
static _Atomic int64_t vouched_us; /* until this steady time, no stall can have gone unnoticed */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int64_t last_pulse_ms; /* on the raw clock; under the lock */
static pthread_t thread;
static int stop_event;

/* Whichever thread first looks at the clock after a stall takes it off, so none sees it. */
static void pulse(void) {
    pthread_mutex_lock(&lock);
    int64_t steady_us = now_steady_us(); /* first, so that a stall between the two is noticed */
    int64_t raw_ms = now_raw_ms(), gap_ms = raw_ms - last_pulse_ms;
    if (gap_ms >= SHORTEST_STALL_MS) {
        int64_t total_us = stalled_us + (gap_ms - own.leeway_ms - ROUNDING_MS) * 1000;
        if (own.on_stall)
            own.on_stall(own.context, (steady_us - total_us) / 1000);
        stalled_us = total_us;
    }
    last_pulse_ms = raw_ms;
    vouched_us = steady_us + own.leeway_ms * 1000L;
    pthread_mutex_unlock(&lock);
    if (own.name && gap_ms >= LOGGED_STALL_MS)
        log_line("%s stood still for %" PRId64 " ms, which is charged to nobody", own.name, gap_ms);
}

int64_t awake_us(void) {
    for (;;) {
        int64_t known_us = stalled_us, steady_us = now_steady_us();
        if (steady_us > vouched_us)
            pulse();
        else if (known_us == stalled_us) /* or another thread has found a stall meanwhile */
            return steady_us - known_us;
    }
}

/* It shows that the process runs while nothing else asks for the time. */
static void *keep_pulse(void *unused) {
    while (poll(&(struct pollfd){stop_event, POLLIN}, 1, PULSE_MS) <= 0)
        pulse();
    return unused;
}

void awake_start(AwakeSettings settings) {
    own = settings;
    last_pulse_ms = now_raw_ms();
    stop_event = thread_new_event();
    thread_start(&thread, "pulse", keep_pulse, NULL);
}

void awake_stop(void) {
    eventfd_write(stop_event, 1);
    pthread_join(thread, NULL);
    close(stop_event);
}

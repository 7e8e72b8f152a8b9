#include "server/programs/awake.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "server/base/now.h"
#include "server/base/thread.h"

/* A thread reads the clock at each pulse, so a much longer gap between two readings is a pause. */
enum { PULSE_MS = 20, SHORTEST_PAUSE_US = 80000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int64_t last_read_us, paused_us; /* under the lock */
static pthread_t thread;
static int stop_event;

/* Whichever thread first reads it after a pause strikes that off, so none sees it. */
int64_t awake_us(void) {
    pthread_mutex_lock(&lock);
    int64_t steady_us = now_steady_us();
    if (last_read_us && steady_us - last_read_us >= SHORTEST_PAUSE_US)
        paused_us += steady_us - last_read_us;
    last_read_us = steady_us;
    int64_t reading_us = steady_us - paused_us;
    pthread_mutex_unlock(&lock);
    return reading_us;
}

static void *keep_pulse(void *unused) {
    while (poll(&(struct pollfd){stop_event, POLLIN}, 1, PULSE_MS) <= 0)
        awake_us();
    return unused;
}

void awake_start(void) {
    stop_event = thread_new_event();
    thread_start(&thread, "pulse", keep_pulse, NULL);
}

void awake_stop(void) {
    eventfd_write(stop_event, 1);
    pthread_join(thread, NULL);
    close(stop_event);
}

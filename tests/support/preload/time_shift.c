/* Shifts the clocks of the process that it is preloaded into. It looks up no symbols, so that it
 * gets along with the sanitizers, which replace the same functions. */
#include "time_shift.h"
#include "controls.h"

#include <pthread.h>
#include <sys/syscall.h>
#include <time.h>

static const TimeShift NO_SHIFT;
static const TimeShift *shift = &NO_SHIFT;

__attribute__((constructor)) static void map_shift(void) {
    shift = controls_map(getenv(CONTROLS_VARIABLE), sizeof *shift);
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    int status = (int)syscall(SYS_clock_gettime, clock, now);
    if (clock == CLOCK_REALTIME)
        now->tv_sec += shift->date_s;
    if (clock == CLOCK_MONOTONIC)
        now->tv_sec += shift->steady_s;
    if (clock == CLOCK_BOOTTIME)
        now->tv_sec += shift->steady_s + shift->asleep_s;
    return status;
}

/* The kernel knows nothing of the shift. All of the server's conditions use the steady clock. */
int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *lock,
                           const struct timespec *until) {
    struct timespec real = {until->tv_sec - shift->steady_s, until->tv_nsec};
    return pthread_cond_clockwait(condition, lock, CLOCK_MONOTONIC, &real);
}

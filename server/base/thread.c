#include "server/base/thread.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>

#include "common/now.h"
#include "server/base/log.h"

bool thread_try_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument) {
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigdelset(&blocked, crashes[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &before); /* inherited, so there is no gap */
    int failure = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!failure)
        pthread_setname_np(*thread, name);
    errno = failure;
    return !failure;
}

void thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument) {
    if (thread_try_start(thread, name, run, argument))
        return;
    log_line("cannot start the %s thread: %s", name, strerror(errno));
    _Exit(EXIT_FAILURE);
}

void thread_condition_init(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void thread_condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, int64_t timeout_ms) {
    int64_t until_ms = now_steady_ms() + timeout_ms;
    struct timespec until = {until_ms / 1000, until_ms % 1000 * 1000000};
    pthread_cond_timedwait(condition, lock, &until);
}

int thread_new_event(void) {
    int event = eventfd(0, EFD_CLOEXEC);
    if (event < 0) {
        log_line("cannot open another descriptor: %s", strerror(errno));
        exit(EXIT_FAILURE);
    }
    return event;
}

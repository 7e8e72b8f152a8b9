#include "server/programs/halt.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

#include "server/base/thread.h"

static atomic_bool is_set;
static int event;

bool halt_now(void) {
    bool is_first = !atomic_exchange(&is_set, true); /* before the event wakes anybody */
    eventfd_write(event, 1);
    return is_first;
}

bool halt_is_set(void) {
    return is_set;
}

int halt_event(void) {
    return event;
}

static void halt_on_signal(int signal_number) {
    (void)signal_number;
    int saved = errno;
    halt_now();
    errno = saved;
}

void halt_prepare(void) {
    event = thread_new_event();
    struct sigaction halt = {.sa_handler = halt_on_signal}, hang_up;
    sigaction(SIGINT, &halt, NULL);
    sigaction(SIGTERM, &halt, NULL);
    /* The programs are in other groups, so a closing terminal would not end them. Under nohup the
     * signal is ignored already, and stays so. */
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &halt, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);  /* if it were ignored, a crash would leave no status */
    struct rlimit descriptors; /* a match takes about seven */
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){descriptors.rlim_max, descriptors.rlim_max});
}

#include "server/programs/sandbox/cores.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <unistd.h>
#include <utlist.h>

typedef struct Waiter {
    struct Waiter *prev, *next;
    int event;
    int core; /* CORE_WOKEN until it is handed one */
} Waiter;

static cpu_set_t ours;
static int count;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int holders[CPU_SETSIZE], held; /* by core, and in all */
static Waiter *waiters;

/* The numbers that a file begins with. One that is missing is left as it was. */
static void read_numbers(const char *path, long *first, long *second) {
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    if (fscanf(file, "%ld", first) == 1 && second && fscanf(file, "%ld", second) != 1)
        *second = 0;
    fclose(file);
}

/* A container may see every core, and yet be allowed the time of only a few. */
static long cores_of_quota(void) {
    long quota_us = 0, period_us = 0;
    read_numbers("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", &quota_us, NULL);
    read_numbers("/sys/fs/cgroup/cpu/cpu.cfs_period_us", &period_us, NULL);
    read_numbers("/sys/fs/cgroup/cpu.max", &quota_us, &period_us);
    return quota_us > 0 && period_us > 0 ? MAX(quota_us / period_us, 1) : CPU_SETSIZE;
}

void cores_open(void) {
    if (sched_getaffinity(0, sizeof ours, &ours) != 0)
        CPU_SET(0, &ours);
    long allowed = cores_of_quota();
    count = (int)MIN(CPU_COUNT(&ours), allowed);
}

int cores_count(void) {
    return count;
}

/* Among equals, the one that this thread is on. Linux has put it where there was room, so two
 * processes such as this one tend to keep out of each other's way. */
static int hold_emptiest(void) {
    int here = sched_getcpu(), best = -1;
    for (int step = 0; step < CPU_SETSIZE && (best < 0 || holders[best]); step++) {
        int core = (MAX(here, 0) + step) % CPU_SETSIZE;
        if (CPU_ISSET(core, &ours) && (best < 0 || holders[core] < holders[best]))
            best = core;
    }
    holders[best]++;
    held++;
    return best;
}

/* Under the lock, which it lets go meanwhile. */
static int wait_in_line(int wake) {
    Waiter waiter = {.event = eventfd(0, EFD_CLOEXEC), .core = CORE_WOKEN};
    if (waiter.event < 0)
        return CORE_TROUBLE;
    DL_APPEND(waiters, &waiter);
    pthread_mutex_unlock(&lock);
    struct pollfd watched[] = {{waiter.event, POLLIN}, {wake, POLLIN}};
    while (poll(watched, 2, -1) < 0 && errno == EINTR)
        continue;
    pthread_mutex_lock(&lock);
    DL_DELETE(waiters, &waiter);
    close(waiter.event);
    return waiter.core;
}

int cores_take(int wake) {
    pthread_mutex_lock(&lock);
    /* A core goes straight from its holder to a waiter, so none is free while anybody waits. */
    int core = held < count ? hold_emptiest() : wait_in_line(wake);
    pthread_mutex_unlock(&lock);
    return core;
}

int cores_share(void) {
    pthread_mutex_lock(&lock);
    int core = hold_emptiest();
    pthread_mutex_unlock(&lock);
    return core;
}

void cores_give_back(int core) {
    pthread_mutex_lock(&lock);
    holders[core]--;
    held--;
    Waiter *next;
    DL_SEARCH_SCALAR(waiters, next, core, CORE_WOKEN);
    if (next && held < count) {
        next->core = hold_emptiest();
        eventfd_write(next->event, 1);
    }
    pthread_mutex_unlock(&lock);
}

#include "server/programs/sandbox/keeper/census.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/kcmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { KEEPER_ID = 1, FULL_SOCKET_KB = 512, SPARE_FILES = 32 };

/* Opening a file in /proc costs more than reading it, and there are two censuses to a move. */
static int load_file, sockets_file, own_waits_file;

__attribute__((format(printf, 1, 2))) static int open_file(const char *format, ...) {
    char path[64];
    va_list values;
    va_start(values, format);
    vsnprintf(path, sizeof path, format, values);
    va_end(values);
    return open(path, O_RDONLY | O_CLOEXEC);
}

/* The text lasts until the next call. It is "" for a thread that has ended. */
static const char *read_text(int file) {
    static char text[16384];
    ssize_t size = pread(file, text, sizeof text - 1, 0);
    text[MAX(size, 0)] = '\0';
    return text;
}

static const char *read_and_close(int file) {
    const char *text = read_text(file);
    close(file);
    return text;
}

static int open_file_of(const Thread *thread, const char *name) {
    return open_file("/proc/%d/task/%d/%s", thread->process, thread->id, name);
}

/* -1 if there is no such label. */
static int64_t number_after(const char *text, const char *label) {
    const char *found = strstr(text, label);
    return found ? strtoll(found + strlen(label), NULL, 10) : -1;
}

/* Negative for a thread that has ended. */
static int64_t read_waited_us(int file) {
    int64_t waited_ns = number_after(read_text(file), " ");
    return waited_ns < 0 ? -1 : waited_ns / 1000;
}

static int64_t read_cpu_us(int process) {
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(process, &clock) == 0)
        clock_gettime(clock, &used);
    return (int64_t)used.tv_sec * 1000000 + used.tv_nsec / 1000;
}

/* The next entry whose name is a number, or 0. */
static int next_id(DIR *folder) {
    for (const struct dirent *entry; (entry = readdir(folder));) {
        int id = atoi(entry->d_name);
        if (id > KEEPER_ID)
            return id;
    }
    return 0;
}

static Thread *find(const Census *census, int id) {
    for (int i = 0; i < census->count; i++)
        if (census->threads[i].id == id)
            return &census->threads[i];
    return NULL;
}

/* Unless it has ended. `known` is the same thread in the census before, or NULL. */
static void add_thread(Census *census, Thread thread, Thread *known) {
    thread.waits = known ? known->waits : open_file_of(&thread, "schedstat");
    if (known)
        known->waits = -1;
    thread.waited_us = read_waited_us(thread.waits);
    thread.cpu_us = thread.id == thread.process ? read_cpu_us(thread.process) : 0;
    if (thread.waited_us < 0)
        close(thread.waits);
    else
        census->threads[census->count++] = thread;
}

static void list_threads(Census *census, Census *before, int process) {
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (int id; census->count < census->room && (id = next_id(folder));)
        add_thread(census, (Thread){id, process}, find(before, id));
    closedir(folder);
}

static bool list_processes(Census *census, Census *before) {
    DIR *folder = opendir("/proc");
    if (!folder)
        return false;
    for (int process; (process = next_id(folder));)
        list_threads(census, before, process);
    closedir(folder);
    for (int i = 0; i < before->count; i++)
        close(before->threads[i].waits); /* of those that have ended */
    return true;
}

bool census_prepare(int room) {
    /* A thread whose file could not be opened would pass for ended, and go uncounted. */
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    if (files.rlim_cur < 2 * (rlim_t)room + SPARE_FILES) {
        errno = EMFILE;
        return false;
    }
    return (sockets_file = open_file("/proc/net/sockstat")) >= 0 &&
           (load_file = open_file("/proc/loadavg")) >= 0 &&
           (own_waits_file = open_file("/proc/self/schedstat")) >= 0;
}

bool census_take(Census *census, Census *before, bool is_stopped) {
    census->count = 0;
    const char *last_word = strrchr(read_text(load_file), ' ');
    if (!last_word)
        return false;
    census->last_id = atoi(last_word);
    census->keeper_waited_us = read_waited_us(own_waits_file);
    census->is_stopped = is_stopped;
    /* A stop calls off any fork that is under way. So if no id has been given out since the last
     * stop, no thread is new. */
    if (!is_stopped || !before->is_stopped || before->last_id != census->last_id)
        return list_processes(census, before);
    for (int i = 0; i < before->count; i++)
        add_thread(census, before->threads[i], &before->threads[i]);
    return true;
}

void census_compare(const Census *before, const Census *after, Interval *interval) {
    int unseen = after->last_id - before->last_id;
    for (const Thread *now = after->threads; now < after->threads + after->count; now++) {
        const Thread *then = find(before, now->id);
        interval->cpu_us += MAX(now->cpu_us - (then ? then->cpu_us : 0), 0);
        /* Threads wait side by side, so their waits do not add up. */
        interval->waited_us =
            MAX(interval->waited_us, now->waited_us - (then ? then->waited_us : 0));
        unseen -= now->id > before->last_id && now->id <= after->last_id;
    }
    interval->hides_work = unseen != 0;
    for (const Thread *then = before->threads; then < before->threads + before->count; then++) {
        bool has_ended = !find(after, then->id);
        interval->hides_waits |= has_ended;
        interval->hides_work |= has_ended && then->id == then->process;
    }
}

bool census_is_busy(const Census *census) {
    for (const Thread *thread = census->threads; thread < census->threads + census->count;
         thread++) {
        /* The state follows the name, in which the program can put anything. */
        const char *name_end = strrchr(read_and_close(open_file_of(thread, "stat")), ')');
        if (name_end && !strncmp(name_end, ") R", 3))
            return true;
    }
    return false;
}

/* What its process holds; negative if the thread has ended, as the first may before the others.
 * After a fork, parent and child hold the same pages. Only a close look, which is slow, shares
 * those out between them. */
static int64_t read_memory_kb(const Thread *thread, bool is_close) {
    const char *status = read_and_close(open_file_of(thread, "status"));
    int64_t resident_kb = number_after(status, "\nRssAnon:");
    if (resident_kb < 0)
        return -1;
    int64_t tables_kb = number_after(status, "\nVmPTE:");
    int64_t rough_kb = resident_kb + number_after(status, "\nVmSwap:") + tables_kb;
    if (!is_close)
        return rough_kb;
    /* Between vfork and exec, a child has the very memory of its parent. */
    int parent = (int)number_after(status, "\nPPid:");
    if (syscall(SYS_kcmp, thread->id, parent, KCMP_VM, 0, 0) == 0)
        return 0;
    const char *shares = read_and_close(open_file_of(thread, "smaps_rollup"));
    int64_t share_kb = number_after(shares, "\nPss_Anon:");
    return share_kb < 0 ? rough_kb : share_kb + number_after(shares, "\nSwapPss:") + tables_kb;
}

static int64_t add_up_memory_kb(const Census *census, bool is_close) {
    int64_t total_kb = 0;
    int counted = 0; /* the last process that is */
    for (const Thread *thread = census->threads; thread < census->threads + census->count;
         thread++) {
        int64_t held_kb = thread->process == counted ? -1 : read_memory_kb(thread, is_close);
        if (held_kb >= 0) {
            total_kb += held_kb;
            counted = thread->process;
        }
    }
    return total_kb;
}

bool census_holds_more(const Census *census, int64_t limit_kb) {
    /* Data on its way through a socket is in no process, so each counts as if it were full. */
    limit_kb -= FULL_SOCKET_KB * MAX(number_after(read_text(sockets_file), "used "), 0);
    return add_up_memory_kb(census, false) > limit_kb && add_up_memory_kb(census, true) > limit_kb;
}

int64_t census_machine_kills(void) {
    return number_after(read_and_close(open_file("/proc/vmstat")), "\noom_kill ");
}

#include "server/programs/sandbox/keeper/census.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/kcmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { KEEPER_ID = 1 };

/* The text lasts until the next call. It is "" for a thread that has just ended. */
__attribute__((format(printf, 1, 2))) static const char *read_text(const char *format, ...) {
    static char text[16384];
    char path[64];
    va_list values;
    va_start(values, format);
    vsnprintf(path, sizeof path, format, values);
    va_end(values);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = file < 0 ? 0 : read(file, text, sizeof text - 1);
    if (file >= 0)
        close(file);
    text[MAX(size, 0)] = '\0';
    return text;
}

/* -1 if there is no such label. */
static int64_t number_after(const char *text, const char *label) {
    const char *found = strstr(text, label);
    return found ? strtoll(found + strlen(label), NULL, 10) : -1;
}

static int64_t read_waited_us(int process, int id) {
    return number_after(read_text("/proc/%d/task/%d/schedstat", process, id), " ") / 1000;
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

static void add_threads(Census *census, int process) {
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (int id; census->count < census->room && (id = next_id(folder));)
        census->threads[census->count++] = (Thread){id, process, read_waited_us(process, id),
                                                    id == process ? read_cpu_us(process) : 0};
    closedir(folder);
}

bool census_take(Census *census) {
    const char *last_word = strrchr(read_text("/proc/loadavg"), ' ');
    DIR *folder = last_word ? opendir("/proc") : NULL;
    if (!folder)
        return false;
    census->last_id = atoi(last_word);
    census->count = 0;
    for (int process; (process = next_id(folder));)
        add_threads(census, process);
    closedir(folder);
    census->keeper_waited_us = read_waited_us(KEEPER_ID, KEEPER_ID);
    return true;
}

static const Thread *find(const Census *census, int id) {
    for (int i = 0; i < census->count; i++)
        if (census->threads[i].id == id)
            return &census->threads[i];
    return NULL;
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
    for (const Thread *then = before->threads; then < before->threads + before->count; then++)
        interval->hides_work |= then->id == then->process && !find(after, then->id);
}

bool census_is_busy(const Census *census) {
    for (const Thread *thread = census->threads; thread < census->threads + census->count;
         thread++) {
        /* The state follows the name, in which the program can put anything. */
        const char *name_end =
            strrchr(read_text("/proc/%d/task/%d/stat", thread->process, thread->id), ')');
        if (name_end && name_end[1] && strchr("RD", name_end[2]))
            return true;
    }
    return false;
}

/* What its process holds; negative if the thread has ended, as the first may before the others.
 * After a fork, parent and child hold the same pages. Only a close look, which is slow, shares
 * those out between them. */
static int64_t read_memory_kb(const Thread *thread, bool is_close) {
    const char *status = read_text("/proc/%d/task/%d/status", thread->process, thread->id);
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
    const char *shares = read_text("/proc/%d/task/%d/smaps_rollup", thread->process, thread->id);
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
    return add_up_memory_kb(census, false) > limit_kb && add_up_memory_kb(census, true) > limit_kb;
}

int64_t census_machine_kills(void) {
    return number_after(read_text("/proc/vmstat"), "\noom_kill ");
}

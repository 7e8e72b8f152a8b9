#include "server/programs/sandbox/box.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "db/embedded.h"
#include "server/base/awake.h"
#include "server/programs/guard.h"
#include "server/programs/process.h"
#include "server/programs/sandbox/cores.h"
#include "server/programs/sandbox/filter.h"
#include "server/programs/sandbox/walls.h"

/* How long a keeper may take over what needs a few milliseconds, before it is given up. */
enum { PATIENCE_MS = 20000, CHECK_MS = 100 };

/* If the whole machine runs out of memory, Linux is to kill a sandbox rather than us or a server.
 */
#define START "echo 1000 2>&- >/proc/self/oom_score_adj; exec bwrap \"$@\""

extern const EmbeddedFile KEEPER[];

static int filter_file = -1;

int box_prepare(void) {
    filter_file = memfd_create("filter", MFD_CLOEXEC);
    return filter_file < 0 ? errno : filter_write(filter_file);
}

/* The first trouble is the one that is kept, since the others follow from it. */
__attribute__((format(printf, 2, 3))) static bool fail(Box *box, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (!*box->trouble)
        vsnprintf(box->trouble, sizeof box->trouble, format, values);
    va_end(values);
    return false;
}

/* False if it does not become readable in time. */
static bool await_keeper(int descriptor) {
    for (int64_t end_ms = awake_ms() + PATIENCE_MS; awake_ms() < end_ms;)
        if (poll(&(struct pollfd){descriptor, POLLIN}, 1, CHECK_MS) > 0)
            return true;
    return false;
}

/* It does not wait. */
static bool receive_report(Box *box) {
    box->is_running = false;
    Report *report = &box->report;
    if (recv(box->orders, report, sizeof *report, MSG_DONTWAIT) != sizeof *report)
        return fail(box, "its sandbox has ended, or does not answer");
    report->text[sizeof report->text - 1] = '\0';
    if (report->kind == REPORT_STARVED)
        return fail(box, "the machine is too busy to time it fairly");
    return report->kind != REPORT_TROUBLE || fail(box, "%s", report->text);
}

/* Opening */

static int file_holding(const char *bytes, size_t size) {
    int file = memfd_create("sandbox", MFD_CLOEXEC);
    if (file < 0 || pwrite(file, bytes, size, 0) == (ssize_t)size)
        return file;
    close(file);
    return -1;
}

/* `setup` becomes our end of both SLOT_NEWS and SLOT_GO_ON. Returns 0 or an errno. */
static int spawn(Box *box, const Launch *launch, bool is_build, int input, int *setup) {
    int orders[2] = {-1, -1}, news[2] = {-1, -1}, keeper = -1, cores = -1, failure;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, orders) == 0 &&
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, news) == 0 &&
        (box->log = file_holding("", 0)) >= 0 && (cores = file_holding("0\n", 2)) >= 0 &&
        (keeper = file_holding(KEEPER->bytes, KEEPER->size)) >= 0) {
        const int slots[SLOT_COUNT] = {
            [SLOT_INPUT] = input,        [SLOT_OUTPUT] = box->log,  [SLOT_LOG] = box->log,
            [SLOT_GUARD] = guard_pipe(), [SLOT_ORDERS] = orders[1], [SLOT_FILTER] = filter_file,
            [SLOT_KEEPER] = keeper,      [SLOT_CORES] = cores,      [SLOT_NEWS] = news[1],
            [SLOT_GO_ON] = news[1]};
        /* The guard is for the moments before there is a keeper. */
        Words words = walls_describe(launch, is_build);
        failure = guard_spawn(&box->pid, START, words.items, slots, SLOT_COUNT);
        walls_free(&words);
    } else {
        failure = errno;
    }
    close(orders[1]);
    close(news[1]);
    close(keeper);
    close(cores);
    box->orders = orders[0];
    *setup = news[0];
    return failure;
}

/* Bubblewrap writes a JSON object in several pieces. It must not find us gone before the last. */
static bool learn_keeper(Box *box, int setup) {
    static const char LABEL[] = "\"child-pid\":";
    char news[1024] = "";
    for (size_t size = 0; !strchr(news, '}');) {
        ssize_t more = await_keeper(setup) ? read(setup, news + size, sizeof news - 1 - size) : 0;
        if (more <= 0)
            return false;
        size += (size_t)more;
    }
    const char *found = strstr(news, LABEL);
    box->keeper = found ? atoi(found + strlen(LABEL)) : 0;
    return box->keeper > 0;
}

static bool write_setting(const Box *box, const char *name, const char *text) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)box->keeper, name);
    int file = open(path, O_WRONLY | O_CLOEXEC);
    bool is_written = file >= 0 && write(file, text, strlen(text)) > 0;
    if (file >= 0)
        close(file);
    return is_written;
}

/* By itself bubblewrap maps only the user who starts it, and root must become another. */
static bool map_users(Box *box, int setup) {
    static const char MAP[] = "0 0 65535";
    _Static_assert(SANDBOX_USER < 65535, "the map must reach it");
    if (!write_setting(box, "uid_map", MAP) || !write_setting(box, "gid_map", MAP))
        return fail(box, "root cannot become the user %d: %s", SANDBOX_USER, strerror(errno));
    return send(setup, "", 1, MSG_NOSIGNAL) == 1;
}

bool box_open(Box *box, const Launch *launch, bool is_build, int input) {
    *box = (Box){.bounds = launch->bounds, .shares_cores = launch->shares_cores, .log = -1};
    int setup, failure = spawn(box, launch, is_build, input, &setup);
    if (failure)
        fail(box, "cannot start a sandbox: %s", strerror(failure));
    bool is_made = !failure && learn_keeper(box, setup) && (geteuid() || map_users(box, setup));
    close(setup);
    char unused;
    if (is_made && await_keeper(box->orders) && recv(box->orders, &unused, 1, MSG_PEEK) > 0 &&
        receive_report(box))
        return true;
    Buffer complaint = {0};
    box_close(box, &complaint);
    if (complaint.size)
        fail(box, "%.*s", (int)strcspn(complaint.data, "\n"), complaint.data);
    buffer_free(&complaint);
    return fail(box, "its sandbox did not start");
}

int box_open_folder(const Box *box) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/root" SANDBOX_FOLDER, (int)box->keeper);
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* Running */

BoxStatus box_take_core(Box *box, int wake) {
    if (box->holds_core)
        return BOX_OK;
    int core = box->shares_cores ? cores_share() : cores_take(wake);
    if (core == CORE_TROUBLE)
        fail(box, "cannot wait for a core: %s", strerror(errno));
    if (core < 0)
        return core == CORE_WOKEN ? BOX_WOKEN : BOX_TROUBLE;
    box->order.core = core;
    box->holds_core = true;
    return BOX_OK;
}

static void drop_core(Box *box) {
    if (box->holds_core)
        cores_give_back((int)box->order.core);
    box->holds_core = false;
}

BoxStatus box_give_core_back(Box *box) {
    BoxStatus status = box->is_running ? box_run(box, 0, -1) : BOX_OK;
    drop_core(box);
    return status;
}

BoxStatus box_run(Box *box, int64_t timeout_ms, int wake) {
    box->order.run += !box->is_running;
    box->order.budget_us = timeout_ms < 0 ? NO_BUDGET : timeout_ms * 1000;
    box->is_running = true;
    /* If this fails the keeper is gone, and the wait finds that out. */
    send(box->orders, &box->order, sizeof box->order, MSG_NOSIGNAL | MSG_DONTWAIT);
    struct pollfd watched[] = {{box->orders, POLLIN}, {wake, POLLIN}};
    /* The keeper reports long before this, if only that the program is starved. */
    int64_t end_ms =
        timeout_ms < 0 ? INT64_MAX : awake_ms() + PATIENCE_MS + 2 * STARVED_TIMES * timeout_ms;
    while (poll(watched, 2, CHECK_MS) <= 0 && awake_ms() < end_ms)
        continue;
    if (watched[1].revents)
        return BOX_WOKEN;
    return receive_report(box) ? BOX_OK : BOX_TROUBLE;
}

void box_explain_death(const Box *box, char error[BOX_ERROR_SIZE]) {
    const Report *report = &box->report;
    const Bounds *bounds = &box->bounds;
    int status = report->wait_status;
    bool is_signal = report->has_ended && WIFSIGNALED(status);
    Buffer text = {0};
    if (report->kind == REPORT_OVER_MEMORY)
        buffer_format(&text, "ran out of memory: its limit is %d MB", bounds->memory_mb);
    else if (report->kind == REPORT_OVER_PROCESSES)
        buffer_format(&text, "went over its limit of %d processes and threads", bounds->processes);
    else if (report->kind == REPORT_OVER_FILES)
        buffer_format(&text, "went over its limit of %d MB of temporary files, held in memory",
                      bounds->files_mb);
    else if (is_signal && WTERMSIG(status) == SIGSYS) /* see filter.c */
        buffer_format(&text,
                      "mapped shared memory without a file in /dev/shm, which would escape its "
                      "limit of %d MB of memory",
                      bounds->memory_mb);
    else
        buffer_text(&text, "crashed");
    if (report->has_ended) {
        buffer_text(&text, report->kind == REPORT_ENDED ? ": it " : ", and it ");
        buffer_text(
            &text,
            process_ending(is_signal, is_signal ? WTERMSIG(status) : WEXITSTATUS(status)).text);
    }
    snprintf(error, BOX_ERROR_SIZE, "%s", text.data);
    buffer_free(&text);
}

/* Closing */

/* Bubblewrap keeps no copy of the socket, so it ends when the keeper does. */
static bool dismiss_keeper(const Box *box) {
    shutdown(box->orders, SHUT_WR);
    Report unread;
    while (await_keeper(box->orders))
        if (recv(box->orders, &unread, sizeof unread, 0) <= 0)
            return true;
    return false;
}

void box_close(Box *box, Buffer *written) {
    if (box->pid) {
        if (!dismiss_keeper(box))
            process_kill_family(box->pid);
        guard_reap(box->pid);
    }
    drop_core(box);
    if (written) {
        buffer_grow(written, SANDBOX_LOG_SIZE);
        ssize_t size = pread(box->log, written->data + written->size, SANDBOX_LOG_SIZE, 0);
        written->size += size > 0 ? (size_t)size : 0;
        written->data[written->size] = '\0';
    }
    close(box->orders);
    close(box->log);
    box->pid = 0;
}

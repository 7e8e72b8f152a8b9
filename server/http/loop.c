#include "server/http/loop.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/now.h"
#include "server/base/thread.h"
#include "server/http/connection.h"
#include "server/http/deadline.h"
#include "server/http/linger.h"
#include "server/http/pacing.h"
#include "server/http/shard.h"

enum {
    EVENT_BATCH = 256,
    DEFERRED_PER_TURN = 64, /* most end in a send, so this takes about 2 ms */
    SHORT_TURN_MS = 2,
    LONG_TURN_MS = 4,
};

static _Thread_local const HttpLoop *current_loop;

bool loop_watch(HttpLoop *loop, int fd, uint32_t events, Watch *watch) {
    struct epoll_event event = {.events = events, .data.ptr = watch};
    return epoll_ctl(loop->epoll_fd, EPOLL_CTL_ADD, fd, &event) == 0;
}

void loop_unwatch(HttpLoop *loop, int fd) {
    epoll_ctl(loop->epoll_fd, EPOLL_CTL_DEL, fd, NULL);
}

void http_loop_post(HttpLoop *loop, Task *task) {
    Inbox *inbox = &loop->inbox;
    bool from_inside = loop == current_loop;
    if (from_inside)
        inbox->due = true;
    pthread_mutex_lock(&inbox->lock);
    bool rings = !from_inside && !inbox->tasks.first;
    task_queue_push(&inbox->tasks, task);
    if (rings)
        inbox->ringing_count++;
    pthread_mutex_unlock(&inbox->lock);
    if (rings) { /* outside the lock, or the loop would wake only to wait for it */
        eventfd_write(inbox->event_fd, 1);
        inbox->ringing_count--;
    }
}

void http_loop_defer(HttpLoop *loop, Task *task, uint64_t owner) {
    fair_queue_push(&loop->deferred, task, owner);
}

int64_t http_loop_lag_ms(const HttpLoop *loop) {
    return now_raw_ms() - loop->heard_ms;
}

bool http_loop_is_crowded(const HttpLoop *loop) {
    return now_raw_ms() - loop->polled_ms > LONG_TURN_MS;
}

void http_loop_hold(HttpLoop *loop) {
    loop->hold_count++;
}

void http_loop_release(HttpLoop *loop) {
    loop->hold_count--;
}

void http_timer_start(HttpLoop *loop, HttpTimer *timer, int64_t delay_ms) {
    /* The clock rounds down, so one millisecond more keeps the timer from firing early. */
    timers_add(&loop->timers, timer, now_steady_ms() + (delay_ms > 0 ? delay_ms + 1 : 0));
}

void http_timer_stop(HttpLoop *loop, HttpTimer *timer) {
    timers_remove(&loop->timers, timer);
}

static void note_inbox(Watch *watch) {
    CONTAINER_OF(watch, Inbox, watch)->due = true;
}

/* Returns whether there were any. */
static bool run_tasks(Inbox *inbox) {
    inbox->due = false;
    pthread_mutex_lock(&inbox->lock);
    TaskQueue tasks = inbox->tasks;
    inbox->tasks = (TaskQueue){0};
    pthread_mutex_unlock(&inbox->lock);
    bool any = tasks.first != NULL;
    for (Task *task; (task = task_queue_pop(&tasks));)
        task->run(task);
    return any;
}

static void run_deferred(HttpLoop *loop) {
    int64_t until_ms = loop->deferred.count ? now_raw_ms() + SHORT_TURN_MS : 0;
    for (int i = 0;
         i < DEFERRED_PER_TURN && loop->deferred.count && (!i || now_raw_ms() < until_ms); i++) {
        Task *task = fair_queue_pop(&loop->deferred);
        task->run(task);
    }
}

static void publish_lag(const HttpLoop *loop, int64_t heard_ms) {
    if (loop->config->lag)
        loop->config->lag->heard_ms[loop->number] = heard_ms;
}

/* After a long turn, what is ready may have come at any time since the last look. So the loop
 * counts as behind until a look has been followed by a short turn. */
static void wait_for_events(HttpLoop *loop, int timeout_ms) {
    struct epoll_event events[EVENT_BATCH];
    bool behind = !timeout_ms || now_raw_ms() - loop->polled_ms > SHORT_TURN_MS;
    publish_lag(loop, behind ? loop->polled_ms : 0);
    int count = epoll_wait(loop->epoll_fd, events, EVENT_BATCH, behind ? 0 : timeout_ms);
    int64_t now_ms = now_raw_ms();
    loop->heard_ms = behind ? loop->polled_ms : now_ms;
    loop->polled_ms = now_ms;
    publish_lag(loop, loop->heard_ms);
    for (int i = 0; i < count; i++) {
        Watch *watch = events[i].data.ptr;
        watch->ready(watch);
    }
}

static bool is_finished(const HttpLoop *loop) {
    return loop->stopping && LIST_EMPTY(&loop->connections) && !loop->hold_count;
}

static void *run(void *argument) {
    HttpLoop *loop = argument;
    current_loop = loop;
    loop->polled_ms = now_raw_ms();
    for (;;) {
        int timeout_ms = timers_fire(&loop->timers);
        if (is_finished(loop) && !run_tasks(&loop->inbox))
            break;
        bool busy = loop->inbox.due || loop->due_shards.first || loop->deferred.count ||
                    !TAILQ_EMPTY(&loop->bulky) || is_finished(loop);
        wait_for_events(loop, busy ? 0 : timeout_ms);
        if (loop->inbox.due)
            run_tasks(&loop->inbox);
        run_deferred(loop);
        pacing_give_turns(loop);
        shards_run_due(loop);
    }
    publish_lag(loop, 0);
    return NULL;
}

static void begin_stop(Task *task) {
    HttpLoop *loop = CONTAINER_OF(task, HttpLoop, stop_task);
    loop->stopping = true;
    deadline_start_drain(loop);
    Connection *connection;
    LIST_FOREACH(connection, &loop->connections, link) {
        connection_stop(connection);
    }
}

static bool open_descriptors(HttpLoop *loop) {
    loop->epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    loop->inbox.event_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    /* Edge-triggered, so that the counter never has to be read. */
    return loop->epoll_fd >= 0 && loop->inbox.event_fd >= 0 &&
           loop_watch(loop, loop->inbox.event_fd, EPOLLIN | EPOLLET, &loop->inbox.watch);
}

HttpLoop *loop_start(const HttpConfig *config, int number) {
    HttpLoop *loop = memory_new(sizeof *loop);
    loop->config = config;
    loop->number = number;
    TAILQ_INIT(&loop->bulky);
    loop->inbox.watch.ready = note_inbox;
    loop->stop_task.run = begin_stop;
    pthread_mutex_init(&loop->inbox.lock, NULL);
    if (open_descriptors(loop) && shard_with_room(loop) &&
        thread_try_start(&loop->thread, "http-loop", run, loop))
        return loop;
    int reason = errno;
    loop_free(loop);
    errno = reason;
    return NULL;
}

void loop_ask_stop(HttpLoop *loop) {
    http_loop_post(loop, &loop->stop_task);
}

void loop_join(HttpLoop *loop) {
    pthread_join(loop->thread, NULL);
}

void loop_free(HttpLoop *loop) {
    while (loop->inbox.ringing_count) /* a task can be over before its poster has returned */
        sched_yield();
    lingers_close(loop);
    shards_free(loop);
    timers_free(&loop->timers);
    if (loop->inbox.event_fd >= 0)
        close(loop->inbox.event_fd);
    if (loop->epoll_fd >= 0)
        close(loop->epoll_fd);
    pthread_mutex_destroy(&loop->inbox.lock);
    free(loop);
}

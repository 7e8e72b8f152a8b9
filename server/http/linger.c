#include "server/http/linger.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "common/memory.h"

enum {
    LINGER_MS = 5000,
    MAX_LINGERS = 128, /* a loop; they hold descriptors that max_connections does not count */
    DISCARD_SIZE = 64 * 1024,
};

typedef struct Linger Linger;
struct Linger {
    LIST_ENTRY(Linger) link;
    HttpLoop *loop;
    int fd;
    Task arrival;
    Watch watch;
    HttpTimer timer;
};

static void finish(Linger *linger) {
    HttpLoop *loop = linger->loop;
    http_timer_stop(loop, &linger->timer);
    loop_unwatch(loop, linger->fd);
    close(linger->fd);
    LIST_REMOVE(linger, link);
    loop->linger_count--;
    free(linger);
}

static void discard_input(Watch *watch) {
    Linger *linger = CONTAINER_OF(watch, Linger, watch);
    char discarded[DISCARD_SIZE];
    ssize_t size = recv(linger->fd, discarded, sizeof discarded, MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno != EAGAIN))
        finish(linger);
}

static void give_up(HttpTimer *timer) {
    finish(CONTAINER_OF(timer, Linger, timer));
}

static void arrive(Task *task) {
    Linger *linger = CONTAINER_OF(task, Linger, arrival);
    LIST_INSERT_HEAD(&linger->loop->lingers, linger, link);
    if (loop_watch(linger->loop, linger->fd, EPOLLIN, &linger->watch))
        http_timer_start(linger->loop, &linger->timer, LINGER_MS);
    else
        finish(linger);
}

void linger_close(HttpLoop *loop, int fd) {
    if (shutdown(fd, SHUT_WR) != 0 || loop->linger_count >= MAX_LINGERS) {
        close(fd);
        return;
    }
    loop->linger_count++;
    Linger *linger = memory_new(sizeof *linger);
    *linger = (Linger){.loop = loop,
                       .fd = fd,
                       .arrival.run = arrive,
                       .watch.ready = discard_input,
                       .timer.fire = give_up};
    http_loop_post(loop, &linger->arrival);
}

void lingers_close(HttpLoop *loop) {
    for (Linger *linger = LIST_FIRST(&loop->lingers), *next; linger; linger = next) {
        next = LIST_NEXT(linger, link);
        finish(linger);
    }
}

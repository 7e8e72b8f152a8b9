#include "server/http/shard.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <sys/epoll.h>

#include "common/memory.h"
#include "server/http/connection.h"
#include "server/http/headers.h"
#include "server/http/request.h"

enum {
    SHARD_CAPACITY = 256,
    /* Half holds the request's head. The rest is for 64 bytes a header, and the answer's head. A
     * larger one is mapped, yet its pages are not spared: the library zeroes them as it goes. */
    CONNECTION_MEMORY_SIZE = 32 * 1024,
    /* A resumed connection takes two passes, which need not each cost a turn of the loop. */
    PASSES_PER_TURN = 2,
    /* MHD_USE_NO_THREAD_SAFETY, without which 1.0 only queues a connection that is added. It goes
     * by number, since 0.9 ignores it and a binary built against either may run on the other. */
    USED_BY_ONE_THREAD = 1 << 19,
};

_Static_assert(HTTP_MAX_HEAD_SIZE + HTTP_MAX_HEADERS * 64 + 3 * 1024 < CONNECTION_MEMORY_SIZE,
               "a request that is taken can be answered");

void shard_schedule(Shard *shard) {
    if (shard->due)
        return;
    shard->due = true;
    task_queue_push(&shard->loop->due_shards, &shard->turn);
}

static void note_events(Watch *watch) {
    shard_schedule(CONTAINER_OF(watch, Shard, watch));
}

static bool has_work_left(Shard *shard) {
    if (shard->standby_count) /* the library would always say so */
        return shard->is_stirred;
    MHD_UNSIGNED_LONG_LONG wait_ms;
    return MHD_get_timeout(shard->daemon, &wait_ms) == MHD_YES && wait_ms == 0;
}

static void run(Shard *shard) {
    shard->due = false;
    for (int pass = 0; pass < PASSES_PER_TURN; pass++) {
        shard->is_stirred = false;
        /* Never with a timeout: after a batch of exactly 128 events the library would wait for
         * more before it handles any. */
        MHD_run(shard->daemon);
        if (!has_work_left(shard))
            return;
    }
    shard_schedule(shard);
}

void shards_run_due(HttpLoop *loop) {
    for (size_t left = loop->due_shards.count; left; left--)
        run(CONTAINER_OF(task_queue_pop(&loop->due_shards), Shard, turn));
}

/* It gets no timeout, since one byte a second defeats the library's: see deadline.h. Turbo mode
 * reads a new socket at once, and leaves it to us how a socket is shut down. */
static struct MHD_Daemon *start_daemon(Shard *shard) {
    unsigned flags = MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME |
                     MHD_USE_TURBO | USED_BY_ONE_THREAD;
    /* Twice as much where the library makes a copy of the cookies. */
    size_t memory_size = (size_t)CONNECTION_MEMORY_SIZE * (headers_can_ignore_cookies() ? 1 : 2);
    // clang-format off
    return MHD_start_daemon(flags, 0, NULL, NULL, request_on_progress, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)SHARD_CAPACITY,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, memory_size,
        MHD_OPTION_NOTIFY_CONNECTION, connection_on_change, shard,
        MHD_OPTION_URI_LOG_CALLBACK, request_on_target, NULL,
        MHD_OPTION_UNESCAPE_CALLBACK, request_keep_escapes, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, request_on_completed, NULL,
        MHD_OPTION_END);
    // clang-format on
}

static bool watch_daemon(Shard *shard) {
    const union MHD_DaemonInfo *info = MHD_get_daemon_info(shard->daemon, MHD_DAEMON_INFO_EPOLL_FD);
    return info && loop_watch(shard->loop, info->epoll_fd, EPOLLIN, &shard->watch);
}

static void shard_free(Shard *shard) {
    if (shard->daemon)
        MHD_stop_daemon(shard->daemon);
    free(shard);
}

static Shard *shard_open(HttpLoop *loop) {
    Shard *shard = memory_new(sizeof *shard);
    shard->loop = loop;
    shard->watch.ready = note_events;
    shard->daemon = start_daemon(shard);
    if (!shard->daemon || !watch_daemon(shard)) {
        shard_free(shard);
        return NULL;
    }
    LIST_INSERT_HEAD(&loop->shards, shard, link);
    return shard;
}

Shard *shard_with_room(HttpLoop *loop) {
    Shard *shard;
    LIST_FOREACH(shard, &loop->shards, link) {
        if (shard->connection_count < SHARD_CAPACITY)
            return shard;
    }
    return shard_open(loop);
}

void shards_free(HttpLoop *loop) {
    for (Shard *shard = LIST_FIRST(&loop->shards), *next; shard; shard = next) {
        next = LIST_NEXT(shard, link);
        shard_free(shard);
    }
}

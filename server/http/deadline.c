#include "server/http/deadline.h"

#include <sys/param.h>

#include "common/now.h"
#include "server/http/connection.h"
#include "server/http/spare_memory.h"

enum { SWEEPS_PER_TIMEOUT = 8, MIN_SWEEP_MS = 5, MAX_SWEEP_MS = 1000, DRAIN_MS = 1000 };
enum { TRIMS_PER_SWEEP = 1000, SWEPT_AT_ONCE = 512, TIGHT_TIMEOUT_MS = 900 };
enum { SLOWEST_BYTES_PER_MS = 8, MOST_TIMEOUTS_SAVED = 2 };

static void restart(Deadline *deadline, int64_t now_ms, uint64_t moved_size) {
    deadline->seen = true;
    deadline->since_ms = now_ms;
    deadline->moved_size = moved_size;
}

/* The library tells of a request only once its first line is whole, so the kernel is asked. The
 * library also misses a hang-up that comes together with the last bytes. */
static void check_idle(Connection *connection, int64_t now_ms) {
    Deadline *deadline = &connection->deadline;
    SocketProgress progress = socket_read_progress(connection->fd);
    if (!deadline->seen) {
        restart(deadline, now_ms, progress.received_size);
    } else if (progress.received_size != deadline->moved_size) {
        deadline_enter(deadline, PHASE_RECEIVING);
        restart(deadline, now_ms, 0);
    } else if (progress.peer_closed ||
               now_ms - deadline->since_ms > connection->loop->config->idle_timeout_ms) {
        connection_cut(connection);
    }
}

/* A large body on a slow line could never make the timeout. So it gains time by what it sends, and
 * lasts while it keeps up the slowest pace. It can save up enough for a pause, and no more. */
static void add_time_gained(Connection *connection, int64_t now_ms) {
    const HttpConfig *config = connection->loop->config;
    const HttpExchange *exchange = &connection->exchange;
    Deadline *deadline = &connection->deadline;
    if (exchange->max_body_size <= config->max_body_size)
        return;
    size_t size = MIN(exchange->received_size, exchange->max_body_size);
    int64_t gained_ms = (int64_t)((size - deadline->moved_size) / SLOWEST_BYTES_PER_MS);
    int64_t latest_ms = now_ms + (int64_t)MOST_TIMEOUTS_SAVED * config->request_timeout_ms;
    restart(deadline, MIN(deadline->since_ms + gained_ms, latest_ms), size);
}

static void check_receiving(Connection *connection, int64_t now_ms) {
    Deadline *deadline = &connection->deadline;
    if (!deadline->seen)
        restart(deadline, now_ms, 0);
    add_time_gained(connection, now_ms);
    if (now_ms - deadline->since_ms > connection->loop->config->request_timeout_ms)
        connection_cut(connection);
}

static int sending_timeout_ms(const Connection *connection) {
    const HttpConfig *config = connection->loop->config;
    return connection->exchange.state == EXCHANGE_STREAMING && config->unsent &&
                   budget_is_tight(config->unsent)
               ? TIGHT_TIMEOUT_MS
               : config->idle_timeout_ms;
}

static void check_sending(Connection *connection, int64_t now_ms) {
    Deadline *deadline = &connection->deadline;
    SocketProgress progress = socket_read_progress(connection->fd);
    if (connection->suspended && !progress.has_undelivered) {
        deadline_enter(deadline, PHASE_UNTIMED);
    } else if (!deadline->seen || progress.delivered_size != deadline->moved_size) {
        restart(deadline, now_ms, progress.delivered_size);
    } else if (now_ms - deadline->since_ms > sending_timeout_ms(connection)) {
        socket_reset_on_close(connection->fd); /* or the kernel would keep its megabytes */
        connection_cut(connection);
    }
}

/* A long poll that has lasted from one sweep to the next may well last. Says whether it trimmed. */
static bool trim_if_waiting(Connection *connection) {
    HttpExchange *exchange = &connection->exchange;
    if (exchange->state != EXCHANGE_UNANSWERED || !connection->suspended || exchange->trimmed)
        return false;
    if (!connection->deadline.seen) {
        connection->deadline.seen = true;
        return false;
    }
    spare_memory_release_behind_head(connection);
    exchange->trimmed = true;
    return true;
}

static void sweep(HttpTimer *timer) {
    HttpLoop *loop = CONTAINER_OF(timer, HttpLoop, sweep_timer);
    int64_t now_ms = now_steady_ms();
    if (!loop->unswept) {
        loop->unswept = LIST_FIRST(&loop->connections);
        loop->trim_count = 0;
    }
    for (int i = 0; i < SWEPT_AT_ONCE && loop->unswept; i++) {
        Connection *connection = loop->unswept;
        loop->unswept = LIST_NEXT(connection, link);
        if (connection->deadline.phase == PHASE_IDLE)
            check_idle(connection, now_ms);
        else if (connection->deadline.phase == PHASE_RECEIVING)
            check_receiving(connection, now_ms);
        else if (connection->deadline.phase == PHASE_SENDING)
            check_sending(connection, now_ms);
        else if (loop->trim_count < TRIMS_PER_SWEEP)
            loop->trim_count += trim_if_waiting(connection);
    }
    if (loop->unswept)
        http_timer_start(loop, timer, 1);
    else
        deadline_start_sweeps(loop);
}

void deadline_start_sweeps(HttpLoop *loop) {
    if (loop->sweep_timer.place || LIST_EMPTY(&loop->connections))
        return;
    const HttpConfig *config = loop->config;
    int period_ms = MIN(config->idle_timeout_ms, config->request_timeout_ms) / SWEEPS_PER_TIMEOUT;
    loop->sweep_timer.fire = sweep;
    http_timer_start(loop, &loop->sweep_timer, MAX(MIN_SWEEP_MS, MIN(period_ms, MAX_SWEEP_MS)));
}

static void end_drain(HttpTimer *timer) {
    HttpLoop *loop = CONTAINER_OF(timer, HttpLoop, drain_timer);
    Connection *connection;
    LIST_FOREACH(connection, &loop->connections, link) {
        if (connection->exchange.state != EXCHANGE_UNANSWERED)
            connection_cut(connection);
    }
}

void deadline_start_drain(HttpLoop *loop) {
    loop->drain_timer.fire = end_drain;
    http_timer_start(loop, &loop->drain_timer, DRAIN_MS);
}

#include "server/http/connection.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/epoll.h>

#include "common/memory.h"
#include "server/base/log.h"
#include "server/http/linger.h"
#include "server/http/request.h"
#include "server/http/shard.h"

void connection_queue_response(Connection *connection) {
    HttpExchange *exchange = &connection->exchange;
    struct MHD_Response *response = exchange->response;
    exchange->response = NULL;
    connection->shard->is_stirred = true;
    if (!response ||
        !MHD_queue_response(connection->library, (unsigned)exchange->status, response)) {
        log_line("cannot send an answer with status %d", exchange->status);
        connection_cut(connection);
    }
    if (response)
        MHD_destroy_response(response);
}

void connection_suspend(Connection *connection) {
    connection->suspended = true;
    MHD_suspend_connection(connection->library);
}

void connection_resume(Connection *connection) {
    if (!connection->suspended)
        return;
    connection->suspended = false;
    MHD_resume_connection(connection->library);
    shard_schedule(connection->shard);
}

/* The library forgets a connection that it ends between two socket events, as when a stream
 * fails, and so never closes its socket. But each pass visits those with a timeout of their own.
 * The shortest also ends one that it spins on without reading: a chunk's size line that fills the
 * connection's memory does that. */
void connection_ensure_close(Connection *connection) {
    MHD_set_connection_option(connection->library, MHD_CONNECTION_OPTION_TIMEOUT, 1U);
    shard_schedule(connection->shard);
}

void connection_cut(Connection *connection) {
    connection->abandoned = true;
    deadline_enter(&connection->deadline, PHASE_UNTIMED);
    shutdown(connection->fd, SHUT_RDWR); /* the library has no call to close a connection */
    connection_ensure_close(connection);
    connection_resume(connection);
}

static void interrupt_now(HttpTimer *timer) {
    HttpExchange *exchange = CONTAINER_OF(timer, HttpExchange, interrupt_timer);
    void (*interrupt)(void *) = exchange->interrupt;
    exchange->interrupt = NULL;
    if (interrupt && exchange->state == EXCHANGE_UNANSWERED)
        interrupt(exchange->interrupt_context);
}

/* By a timer, because unlike a task it can be withdrawn when the exchange ends first. */
static void interrupt_soon(Connection *connection) {
    HttpExchange *exchange = &connection->exchange;
    exchange->interrupt_timer.fire = interrupt_now;
    http_timer_start(connection->loop, &exchange->interrupt_timer, 0);
}

void http_on_interrupt(HttpExchange *exchange, void (*interrupt)(void *context), void *context) {
    Connection *connection = connection_of(exchange);
    exchange->interrupt = interrupt;
    exchange->interrupt_context = context;
    if (connection->abandoned || connection->loop->stopping)
        interrupt_soon(connection);
    else if (connection->suspended)
        connection_watch(connection);
}

void http_expect_answer_soon(HttpExchange *exchange) {
    exchange->is_brief = true;
}

static void note_hang_up(Watch *watch) {
    Connection *connection = CONTAINER_OF(watch, Connection, watch);
    if (connection->exchange.state == EXCHANGE_UNANSWERED) {
        connection->abandoned = true;
        interrupt_soon(connection);
    } else if (connection->exchange.state == EXCHANGE_STREAMING) {
        connection_cut(connection);
    }
}

/* The watch stays until the exchange ends, so that a stream pays for it only once. */
void connection_watch(Connection *connection) {
    if (connection->watched)
        return;
    connection->watched =
        loop_watch(connection->loop, connection->fd, EPOLLRDHUP | EPOLLONESHOT, &connection->watch);
    if (!connection->watched) /* better ended now than never */
        note_hang_up(&connection->watch);
}

void connection_reset_exchange(Connection *connection) {
    HttpExchange *exchange = &connection->exchange;
    if (connection->watched)
        loop_unwatch(connection->loop, connection->fd);
    connection->watched = false;
    http_timer_stop(connection->loop, &exchange->interrupt_timer);
    free(exchange->query);
    request_free_body(exchange);
    free(exchange->kept_method);
    free(exchange->kept_path);
    if (exchange->response)
        MHD_destroy_response(exchange->response);
    *exchange = (HttpExchange){0};
}

void connection_stop(Connection *connection) {
    ExchangeState state = connection->exchange.state;
    if (state == EXCHANGE_UNANSWERED)
        interrupt_soon(connection);
    else if (state == EXCHANGE_STREAMING)
        connection_resume(connection);
    else if (state != EXCHANGE_ANSWERED)
        connection_cut(connection);
}

void connection_free(Connection *connection) {
    connection->loop->connection_count--;
    free(connection);
}

static void join_shard(Connection *connection, Shard *shard, struct MHD_Connection *library) {
    connection->shard = shard;
    connection->library = library;
    shard->connection_count++;
    LIST_INSERT_HEAD(&connection->loop->connections, connection, link);
    deadline_start_sweeps(connection->loop);
    shard_schedule(shard);
}

static void leave_shard(Connection *connection) {
    if (!connection->abandoned && (connection->unfinished || socket_has_unread(connection->fd))) {
        int copy = fcntl(connection->fd, F_DUPFD_CLOEXEC, 0); /* the library closes its own next */
        if (copy >= 0)
            linger_close(connection->loop, copy);
    }
    connection->shard->connection_count--;
    if (connection->loop->unswept == connection)
        connection->loop->unswept = LIST_NEXT(connection, link);
    LIST_REMOVE(connection, link);
    connection->library = NULL;
    if (!connection->exchange.is_orphan)
        connection_free(connection);
}

void connection_on_change(void *context, struct MHD_Connection *library, void **slot,
                          enum MHD_ConnectionNotificationCode change) {
    Shard *shard = context;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *slot = shard->joining;
        shard->joining = NULL;
        join_shard(*slot, shard, library);
    } else {
        leave_shard(*slot);
    }
}

static void arrive(Task *task) {
    Connection *connection = CONTAINER_OF(task, Connection, errand);
    Shard *shard = shard_with_room(connection->loop);
    if (!shard) {
        connection_refuse(connection->loop, connection->fd);
        connection_free(connection);
        return;
    }
    const SocketAddress *peer = &connection->peer;
    shard->joining = connection;
    MHD_add_connection(shard->daemon, connection->fd, &peer->any,
                       peer->any.sa_family == AF_INET ? sizeof peer->v4 : sizeof peer->v6);
    if (shard->joining) /* the library failed before it told us of it, and closed the socket */
        connection_free(connection);
    shard->joining = NULL;
}

void connection_admit(HttpLoop *loop, int fd, const SocketAddress *peer) {
    Connection *connection = memory_new(sizeof *connection);
    connection->loop = loop;
    connection->fd = fd;
    connection->peer = *peer;
    connection->errand.run = arrive;
    connection->watch.ready = note_hang_up;
    loop->connection_count++;
    http_loop_post(loop, &connection->errand);
}

void connection_refuse(HttpLoop *loop, int fd) {
    socket_send_last_words(fd, loop->config->overloaded_answer);
    linger_close(loop, fd);
}

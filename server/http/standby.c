#include "server/http/standby.h"

#include "common/memory.h"
#include "server/http/shard.h"

enum {
    LONGEST_STANDBY_MS = 20,
    /* Bounds the wait of any work that the shard's passes have overlooked. */
    PASS_PERIOD_MS = 5,
};

static void keep_passing(HttpTimer *timer) {
    Shard *shard = CONTAINER_OF(timer, Shard, standby_timer);
    shard_schedule(shard);
    http_timer_start(shard->loop, timer, PASS_PERIOD_MS);
}

void standby_begin(Connection *connection) {
    Shard *shard = connection->shard;
    connection->stands_by = true;
    connection->standby_since_ms = connection->loop->polled_ms;
    if (shard->standby_count++)
        return;
    shard->standby_timer.fire = keep_passing;
    http_timer_start(shard->loop, &shard->standby_timer, PASS_PERIOD_MS);
}

void standby_end(Connection *connection) {
    if (!connection->stands_by)
        return;
    connection->stands_by = false;
    if (!--connection->shard->standby_count)
        http_timer_stop(connection->loop, &connection->shard->standby_timer);
}

void standby_check(Connection *connection) {
    if (connection->loop->polled_ms - connection->standby_since_ms <= LONGEST_STANDBY_MS)
        return;
    standby_end(connection);
    connection_suspend(connection);
}

void standby_make_orphan(Connection *connection) {
    HttpExchange *exchange = &connection->exchange;
    HttpRequest *request = &exchange->request;
    standby_end(connection);
    connection->abandoned = exchange->is_orphan = true;
    request->method = exchange->kept_method = memory_copy_text(request->method);
    request->path = exchange->kept_path = memory_copy_text(request->path);
    http_loop_hold(connection->loop);
}

static void drop(Task *task) {
    Connection *connection = CONTAINER_OF(task, Connection, errand);
    HttpStream stream = connection->exchange.stream;
    connection_reset_exchange(connection);
    http_loop_release(connection->loop);
    if (!connection->library)
        connection_free(connection);
    if (stream.closed)
        stream.closed(stream.context);
}

/* Later, since a stream is never closed inside the call that begins it. */
void standby_drop_orphan(Connection *connection) {
    connection->errand.run = drop;
    http_loop_post(connection->loop, &connection->errand);
}

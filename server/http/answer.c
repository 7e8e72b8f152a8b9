/* Sends answers, whole or as streams. */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "server/http/connection.h"
#include "server/http/pacing.h"
#include "server/http/shard.h"
#include "server/http/spare_memory.h"
#include "server/http/standby.h"

enum { DEFAULT_BLOCK_SIZE = 4096, UNUSED_BUFFER_SIZE = 16 };

/* To keep a connection for another request, the library zeroes all of its memory, and so takes back
 * the pages that a stream has given up. The streams of a crowd all end at once, with their match.
 */
static bool closes_afterwards(const Connection *connection) {
    const HttpExchange *exchange = &connection->exchange;
    return exchange->stream.endless || exchange->request.fault || connection->loop->stopping;
}

static void add_headers(const Connection *connection, struct MHD_Response *response,
                        const HttpHead *head) {
    for (int i = 0; i < head->header_count; i++) /* it leaves out a value with a line break */
        MHD_add_response_header(response, head->headers[i].name, head->headers[i].value);
    if (closes_afterwards(connection))
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONNECTION, "close");
}

/* Takes the response, which is NULL if there was no memory for it. */
static void send_response(Connection *connection, const HttpHead *head,
                          struct MHD_Response *response) {
    HttpExchange *exchange = &connection->exchange;
    exchange->response = response;
    exchange->status = head->status;
    if (exchange->is_orphan) {
        standby_drop_orphan(connection);
        return;
    }
    if (response)
        add_headers(connection, response, head);
    deadline_enter(&connection->deadline, PHASE_SENDING);
    if (connection->loop->stopping)
        deadline_start_drain(connection->loop);
    if (connection->stands_by && response)
        shard_schedule(connection->shard);
    else
        connection_queue_response(connection);
    standby_end(connection);
    connection_resume(connection);
}

void http_answer(HttpExchange *exchange, const HttpHead *head, const char *body, size_t size,
                 HttpBodyOwner owner) {
    bool owned = owner == HTTP_BODY_OWNED;
    struct MHD_Response *response = MHD_create_response_from_buffer(
        size, (void *)body, owned ? MHD_RESPMEM_MUST_FREE : MHD_RESPMEM_PERSISTENT);
    if (!response && owned)
        free((void *)body);
    exchange->state = EXCHANGE_ANSWERED;
    send_response(connection_of(exchange), head, response);
}

static ssize_t fail_stream(Connection *connection) {
    /* HTTP/1.0 has no last chunk to leave out: only a reset tells a failure from the end. */
    if (connection->exchange.is_http_1_0)
        socket_reset_on_close(connection->fd);
    connection->abandoned = true;
    return MHD_CONTENT_READER_END_WITH_ERROR;
}

/* A stream that gives nothing and is not suspended is pulled again at once. */
static ssize_t wait_for_wake(Connection *connection) {
    HttpExchange *exchange = &connection->exchange;
    if (exchange->stream_woken)
        return 0;
    if (!exchange->stream_flushed) /* the library holds the head back for the first chunk */
        socket_flush(connection->fd);
    exchange->stream_flushed = true;
    connection_suspend(connection);
    connection_watch(connection);
    return 0;
}

static ssize_t pull_block(void *context, uint64_t position, char *into, size_t room) {
    (void)position;
    Connection *connection = context;
    HttpExchange *exchange = &connection->exchange;
    const HttpStream *stream = &exchange->stream;
    bool stopping = connection->loop->stopping;
    connection->shard->is_stirred = true;
    if (connection->abandoned || (stopping && !stream->endless && !stream->size))
        return fail_stream(connection);
    if (stream->bulky && !pacing_admits(connection))
        return 0;
    if (!exchange->trimmed && room > stream->block_size) /* it is offered all the free memory */
        spare_memory_release(into + stream->block_size, into + room);
    exchange->trimmed = true;
    exchange->stream_woken = false;
    ssize_t size = stream->pull(stream->context, into, MIN(room, stream->block_size));
    if (size == HTTP_STREAM_FAIL)
        return fail_stream(connection);
    if (size == HTTP_STREAM_WAIT && !stopping)
        return wait_for_wake(connection);
    exchange->stream_flushed = true;
    deadline_enter(&connection->deadline, PHASE_SENDING);
    return size > 0 ? size : MHD_CONTENT_READER_END_OF_STREAM;
}

void http_answer_stream(HttpExchange *exchange, const HttpHead *head, const HttpStream *stream) {
    Connection *connection = connection_of(exchange);
    exchange->state = EXCHANGE_STREAMING;
    exchange->stream = *stream;
    exchange->trimmed = false;
    if (!stream->block_size)
        exchange->stream.block_size = DEFAULT_BLOCK_SIZE;
    /* Chunks are built in the connection's memory, and need no buffer of the response's. */
    size_t buffer_size =
        stream->size || exchange->is_http_1_0 ? exchange->stream.block_size : UNUSED_BUFFER_SIZE;
    struct MHD_Response *response = MHD_create_response_from_callback(
        stream->size ? stream->size : MHD_SIZE_UNKNOWN, buffer_size, pull_block, connection, NULL);
    /* The library would send a last chunk even for HEAD, to be misread as the next answer. */
    if (response && !stream->size && strcmp(exchange->request.method, MHD_HTTP_METHOD_HEAD) == 0)
        MHD_set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    send_response(connection, head, response);
}

void http_stream_wake(HttpExchange *exchange) {
    if (exchange->state != EXCHANGE_STREAMING)
        return;
    exchange->stream_woken = true;
    connection_resume(connection_of(exchange));
}

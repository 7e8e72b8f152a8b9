#include "server/http/request.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/http/connection.h"
#include "server/http/headers.h"
#include "server/http/pacing.h"
#include "server/http/shard.h"
#include "server/http/standby.h"

HttpLoop *http_loop_of(const HttpExchange *exchange) {
    return connection_of(exchange)->loop;
}

const HttpRequest *http_request(const HttpExchange *exchange) {
    return &exchange->request;
}

/* The library is about to cut the query up in place, at 64 bytes of the connection's memory a
 * parameter, and mishandles running out. So the query is copied, and the library left none. */
static char *take_query(const char *target) {
    char *mark = target ? strchr(target, '?') : NULL;
    if (!mark || !mark[1])
        return NULL;
    char *query = memory_copy_text(mark + 1);
    mark[1] = '\0';
    return query;
}

void *request_on_target(void *context, const char *target, struct MHD_Connection *library) {
    (void)context;
    Connection *connection =
        MHD_get_connection_info(library, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    connection->exchange.state = EXCHANGE_IN_HEAD;
    if (target)
        headers_ignore_cookies(library, strchr(target, '\0'));
    connection->exchange.query = take_query(target);
    deadline_enter(&connection->deadline, PHASE_RECEIVING);
    return connection;
}

/* Decoded by the library, "/a%00b" would pass for "/a". */
size_t request_keep_escapes(void *context, struct MHD_Connection *library, char *text) {
    (void)context;
    (void)library;
    return strlen(text);
}

static void hand_over(Connection *connection) {
    HttpExchange *exchange = &connection->exchange;
    const HttpConfig *config = connection->loop->config;
    exchange->state = EXCHANGE_UNANSWERED;
    deadline_enter(&connection->deadline, PHASE_UNTIMED);
    config->handle(config->context, exchange);
    if (exchange->state != EXCHANGE_UNANSWERED)
        return;
    if (exchange->is_brief && !exchange->interrupt && !exchange->request.fault) {
        standby_begin(connection);
        return;
    }
    connection_suspend(connection);
    if (exchange->interrupt)
        connection_watch(connection);
}

/* A client that takes us for a proxy sends "http://host/path". */
static const char *skip_origin(const char *target) {
    if (*target == '/' ||
        (strncasecmp(target, "http://", 7) != 0 && strncasecmp(target, "https://", 8) != 0))
        return target;
    const char *path = strchr(strstr(target, "://") + strlen("://"), '/');
    return path ? path : "/";
}

/* Not through the library, which may have no memory left for it. */
static void refuse_oversized(Connection *connection) {
    socket_send_last_words(connection->fd, connection->loop->config->oversized_answer);
    connection->exchange.state = EXCHANGE_REFUSED;
}

/* An answer at this point closes the connection, so only a fault gets one. It also comes instead
 * of "100 Continue", so a client that asked first never sends the body. */
static void take_head(Connection *connection, const char *method, const char *path,
                      const char *version) {
    HttpExchange *exchange = &connection->exchange;
    const HttpConfig *config = connection->loop->config;
    size_t large_size = config->large_body_size ? config->large_body_size(skip_origin(path)) : 0;
    exchange->max_body_size = MAX(config->max_body_size, large_size);
    HeadVerdict verdict = headers_examine(connection->library, exchange->max_body_size);
    exchange->state = EXCHANGE_IN_BODY;
    exchange->is_chunked = verdict.is_chunked;
    exchange->is_http_1_0 = strcmp(version, MHD_HTTP_VERSION_1_0) == 0;
    exchange->request = (HttpRequest){
        .method = method,
        .path = skip_origin(path),
        .query = exchange->query ? exchange->query : "",
        .body = "",
        .peer = &connection->peer.any,
        .fault = verdict.fault,
    };
    if (verdict.is_too_large)
        refuse_oversized(connection);
    else if (verdict.fault)
        hand_over(connection);
}

static void take_end(Connection *connection) {
    if (connection->exchange.is_chunked &&
        headers_examine(connection->library, connection->loop->config->max_body_size).is_too_large)
        refuse_oversized(connection);
    else
        hand_over(connection);
}

static void append_to_body(HttpExchange *exchange, const char *piece, size_t piece_size) {
    HttpRequest *request = &exchange->request;
    size_t size = request->body_size + piece_size;
    if (size >= exchange->body_capacity) {
        exchange->body_capacity =
            MIN(MAX(size, exchange->body_capacity * 2), exchange->max_body_size) + 1;
        exchange->body = memory_resize(exchange->body, exchange->body_capacity);
    }
    memcpy(exchange->body + request->body_size, piece, piece_size);
    exchange->body[size] = '\0';
    request->body = exchange->body;
    request->body_size = size;
}

static HttpFault make_room(Connection *connection, size_t size) {
    HttpExchange *exchange = &connection->exchange;
    HttpLoop *loop = connection->loop;
    if (size > exchange->max_body_size)
        return HTTP_FAULT_BODY_TOO_LARGE;
    bool fits = size <= loop->config->max_body_size ||
                large_body_grow(&exchange->large_body, size, loop->config, exchange);
    return fits ? HTTP_FAULT_NONE : HTTP_FAULT_NO_ROOM;
}

void request_free_body(HttpExchange *exchange) {
    free(exchange->body);
    exchange->body = NULL;
    large_body_release(&exchange->large_body);
}

/* The library cannot answer in mid-upload, so the rest of a chunked body that grows too large is
 * read and dropped, for as long as the request timeout allows. */
static void take_piece(Connection *connection, const char *piece, size_t piece_size) {
    HttpRequest *request = &connection->exchange.request;
    HttpFault fault =
        request->fault ? HTTP_FAULT_NONE : make_room(connection, request->body_size + piece_size);
    if (fault) {
        request->fault = fault;
        request->body = "";
        request->body_size = 0;
        request_free_body(&connection->exchange);
    }
    connection->exchange.received_size += piece_size;
    if (!request->fault)
        append_to_body(&connection->exchange, piece, piece_size);
}

enum MHD_Result request_on_progress(void *context, struct MHD_Connection *library, const char *path,
                                    const char *method, const char *version, const char *piece,
                                    size_t *piece_size, void **slot) {
    (void)context;
    (void)library;
    Connection *connection = *slot;
    if (connection->abandoned)
        return MHD_NO;
    if (connection->stands_by)
        standby_check(connection);
    else if (connection->exchange.response)
        connection_queue_response(connection);
    else if (connection->exchange.state == EXCHANGE_IN_HEAD)
        take_head(connection, method, path, version);
    else if (*piece_size)
        take_piece(connection, piece, *piece_size);
    else
        take_end(connection);
    *piece_size = 0;
    return connection->exchange.state == EXCHANGE_REFUSED ? MHD_NO : MHD_YES;
}

/* When its memory runs out on the last few bytes of a head, 0.9 has none for its refusal either. */
static bool failed_to_refuse(const Connection *connection) {
    if (connection->exchange.state != EXCHANGE_IN_HEAD || !headers_can_ignore_cookies())
        return false;
    const union MHD_ConnectionInfo *head =
        MHD_get_connection_info(connection->library, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE);
    return head && head->header_size > HTTP_MAX_HEAD_SIZE; /* 0 until the head is whole */
}

void request_on_completed(void *context, struct MHD_Connection *library, void **slot,
                          enum MHD_RequestTerminationCode reason) {
    (void)context;
    (void)library;
    Connection *connection = *slot;
    HttpExchange *exchange = &connection->exchange;
    HttpStream stream = exchange->stream;
    connection->shard->is_stirred = true;
    if (connection->stands_by) {
        standby_make_orphan(connection);
        connection_ensure_close(connection);
        return;
    }
    if (failed_to_refuse(connection))
        refuse_oversized(connection);
    connection->unfinished = exchange->request.fault || exchange->state < EXCHANGE_UNANSWERED;
    if (reason != MHD_REQUEST_TERMINATED_COMPLETED_OK ||
        (stream.closed && !stream.size && exchange->is_http_1_0))
        connection_ensure_close(connection);
    pacing_forget(connection);
    connection_reset_exchange(connection);
    deadline_enter(&connection->deadline, PHASE_IDLE);
    if (connection->loop->stopping && !connection->abandoned)
        connection_cut(connection);
    if (stream.closed)
        stream.closed(stream.context);
}

/* One client's socket, and the exchange under way on it. */
#ifndef MORPION_SERVER_HTTP_CONNECTION_H
#define MORPION_SERVER_HTTP_CONNECTION_H

#include <microhttpd.h>

#include "server/http/deadline.h"
#include "server/http/large_bodies.h"
#include "server/http/loop.h"
#include "server/http/socket.h"

typedef enum {
    EXCHANGE_NONE,
    EXCHANGE_IN_HEAD,
    EXCHANGE_IN_BODY,
    EXCHANGE_REFUSED,    /* behind the library's back, which is then told to close */
    EXCHANGE_UNANSWERED, /* suspended or standing by, once the handler has returned */
    EXCHANGE_ANSWERED,
    EXCHANGE_STREAMING,
} ExchangeState;

struct HttpExchange { /* all zeroes between requests */
    ExchangeState state;
    HttpRequest request;
    char *query, *body;
    size_t body_capacity, max_body_size;
    size_t received_size; /* of its body, kept or not */
    LargeBody large_body;
    bool is_http_1_0;
    bool is_chunked;                  /* its body, which may then be followed by further headers */
    void (*interrupt)(void *context); /* NULL once called */
    void *interrupt_context;
    HttpTimer interrupt_timer;
    HttpStream stream;
    bool stream_woken;   /* since the last pull began */
    bool stream_flushed; /* its head has gone out */
    bool trimmed;        /* of the memory that it does not need */
    bool awaits_turn;    /* see pacing.h, as for the next */
    int blocks_allowed;
    bool is_brief; /* see standby.h, as for the rest */
    bool is_orphan;
    char *kept_method, *kept_path;
    struct MHD_Response *response; /* until the library next asks for it */
    int status;
};

typedef struct Connection Connection;
struct Connection {
    LIST_ENTRY(Connection) link;
    TAILQ_ENTRY(Connection) bulky_link;
    Deadline deadline;
    HttpLoop *loop;
    struct Shard *shard;
    struct MHD_Connection *library; /* NULL once an orphan's is closed */
    int fd;
    int64_t standby_since_ms;
    bool suspended, stands_by;
    bool watched;    /* for a hang-up */
    bool abandoned;  /* by the client or by us: it serves nothing more */
    bool unfinished; /* it closes in mid-request, so the client may still be sending */
    SocketAddress peer;
    Task errand; /* its arrival, and an orphan's end */
    Watch watch;
    HttpExchange exchange;
};

static inline Connection *connection_of(const HttpExchange *exchange) {
    return CONTAINER_OF(exchange, Connection, exchange);
}

/* Any thread. Both take the socket; the second sends it the overloaded answer. */
void connection_admit(HttpLoop *loop, int fd, const SocketAddress *peer);
void connection_refuse(HttpLoop *loop, int fd);

void connection_free(Connection *connection);

/* Gives the library the exchange's response. Only inside its handler, or while suspended. */
void connection_queue_response(Connection *connection);

/* Only inside one of the library's callbacks for this connection. */
void connection_suspend(Connection *connection);
/* Harmless if it is not suspended. */
void connection_resume(Connection *connection);
/* For a suspended connection, whose hang-up the library would never notice. */
void connection_watch(Connection *connection);
/* Forgets the exchange, and whatever was waiting for it. */
void connection_reset_exchange(Connection *connection);
/* For a connection that the library has ended, or is about to. */
void connection_ensure_close(Connection *connection);
/* Has the library close it soon. Not for an unanswered exchange. */
void connection_cut(Connection *connection);
/* Tells it that the server is stopping. */
void connection_stop(Connection *connection);

/* The library's MHD_NotifyConnectionCallback, with the shard as context. */
void connection_on_change(void *context, struct MHD_Connection *library, void **slot,
                          enum MHD_ConnectionNotificationCode change);

#endif

/* HTTP as a transport: loops, requests, answers and streams. It knows nothing of the API.
 *
 * Each connection belongs to one loop, a thread. Only the functions that say so may be called
 * from another thread, and every callback runs on the exchange's own loop. */
#ifndef MORPION_SERVER_HTTP_HTTP_H
#define MORPION_SERVER_HTTP_HTTP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/socket.h>
#include <sys/types.h>

#include "server/base/budget.h"
#include "server/base/lag.h"
#include "server/base/task.h"

typedef struct HttpServer HttpServer;
typedef struct HttpLoop HttpLoop;
typedef struct HttpExchange HttpExchange; /* one request and its answer */

/* A request's line and headers together, and the number of its headers. */
enum { HTTP_MAX_HEAD_SIZE = 16 * 1024, HTTP_MAX_HEADERS = 200 };
/* For all bodies over `max_body_size` together, until they are answered. */
enum { HTTP_ROOM_FOR_LARGE_BODIES = 256 * 1024 * 1024 };

typedef struct {
    uint64_t key;
    size_t share; /* of that room, for all their large bodies */
} HttpSender;

typedef enum {
    HTTP_FAULT_NONE,
    HTTP_FAULT_BODY_TOO_LARGE,
    HTTP_FAULT_NO_ROOM,          /* for one more large body */
    HTTP_FAULT_AMBIGUOUS_LENGTH, /* lengths that differ, or a length beside a transfer encoding */
} HttpFault;

/* Valid, and readable from any thread, until the exchange is answered. */
typedef struct {
    const char *method;
    const char *path;  /* as sent, not decoded; without any scheme and host */
    const char *query; /* as sent, without the "?"; "" if there is none */
    const char *body;  /* followed by a NUL; never NULL */
    size_t body_size;
    const struct sockaddr *peer;
    HttpFault fault; /* if set, the body is empty and the connection closes after the answer */
} HttpRequest;

typedef struct {
    const char *listen; /* HOST:PORT or [IPV6]:PORT; port 0 picks one */
    int loop_count;
    int max_connections;
    size_t max_body_size;
    /* For a path that takes more; or else 0. Such a body also gains time by what it sends: see
     * deadline.c. Both may be NULL. */
    size_t (*large_body_size)(const char *path);
    HttpSender (*find_sender)(void *context, const HttpExchange *exchange); /* by its head */
    int idle_timeout_ms;    /* between requests, and for a client that takes none of its answer */
    int request_timeout_ms; /* from a request's first byte to its last, however it trickles */
    /* Whole answers in wire form: past max_connections, and past the limits on a head. */
    const char *overloaded_answer, *oversized_answer;
    /* Called once the whole request is in. It answers at once or later, on the same loop; until
     * then the exchange stays valid, even if the client has gone. */
    void (*handle)(void *context, HttpExchange *exchange);
    void *context;
    /* Either may be NULL, and both must outlive the server. */
    Lag *lag;             /* where the loops say how far behind they are */
    const Budget *unsent; /* while it is tight, a stream that takes nothing is soon cut */
} HttpConfig;

/* Binds and starts serving. On failure returns NULL and says why in `error`. */
HttpServer *http_server_start(const HttpConfig *config, char *error, size_t error_size);
/* As HOST:PORT, with the real port. */
const char *http_server_address(const HttpServer *server);
/* Any thread. */
int http_server_connection_count(const HttpServer *server);
/* From outside the loops. Stops accepting, interrupts whatever waits, lets every exchange be
 * answered and briefly lets the answers drain, closes all connections, waits until no loop is
 * held, and frees the server. */
void http_server_stop(HttpServer *server);

/* Any thread. Runs the task on the loop, in posting order, and never inside this call. The loop
 * must have an unanswered exchange or be held. */
void http_loop_post(HttpLoop *loop, Task *task);
/* Runs the task on the loop, a few in each of its turns, with owners taking turns. So a crowd of
 * such tasks keeps neither the sockets nor another owner's waiting. */
void http_loop_defer(HttpLoop *loop, Task *task, uint64_t owner);
/* Whether its present turn is long already, so that whatever can wait should be deferred. */
bool http_loop_is_crowded(const HttpLoop *loop);
/* For how long a request that is being handed over may have lain unread. */
int64_t http_loop_lag_ms(const HttpLoop *loop);
/* Keeps the loop running, for work that outlives its exchange and will be posted back. */
void http_loop_hold(HttpLoop *loop);
void http_loop_release(HttpLoop *loop);

typedef struct HttpTimer HttpTimer;
struct HttpTimer { /* starts as all zeroes */
    void (*fire)(HttpTimer *timer);
    int64_t due_ms; /* the loop's own, as is the next */
    size_t place;
};
/* Fires once. Starting a running timer moves it; stopping an idle one does nothing. */
void http_timer_start(HttpLoop *loop, HttpTimer *timer, int64_t delay_ms);
void http_timer_stop(HttpLoop *loop, HttpTimer *timer);

HttpLoop *http_loop_of(const HttpExchange *exchange);
const HttpRequest *http_request(const HttpExchange *exchange);
/* A request header by name in any letter case, without outer spaces; or NULL. Of several, the last.
 */
const char *http_header(const HttpExchange *exchange, const char *name);

typedef struct {
    const char *name, *value;
} HttpHeader;

typedef struct {
    int status;
    const HttpHeader *headers; /* copied */
    int header_count;
} HttpHead;

typedef enum {
    HTTP_BODY_STATIC, /* it outlives the server */
    HTTP_BODY_OWNED,  /* from malloc; the transport frees it */
} HttpBodyOwner;

/* The caller must not use the exchange afterwards. A HEAD request gets no body. */
void http_answer(HttpExchange *exchange, const HttpHead *head, const char *body, size_t size,
                 HttpBodyOwner owner);

/* Inside `handle`, for an exchange that will usually be answered within milliseconds: it then waits
 * more cheaply. In return only its loop may read the request from here on, which has no headers any
 * more if the client has gone, and http_on_interrupt may not follow. */
void http_expect_answer_soon(HttpExchange *exchange);

/* For an exchange that may wait long. If the client hangs up or the server is stopping (or
 * already is) before it is answered, `interrupt` is called once, never inside this call, and
 * must see to it that an answer follows soon. */
void http_on_interrupt(HttpExchange *exchange, void (*interrupt)(void *context), void *context);

enum {
    HTTP_STREAM_WAIT = 0,  /* nothing until http_stream_wake */
    HTTP_STREAM_END = -1,  /* complete */
    HTTP_STREAM_FAIL = -2, /* cut without the last chunk, so that it cannot pass for complete */
};

typedef struct {
    /* Called whenever the client can take more. Returns how many bytes it wrote, or the above. */
    ssize_t (*pull)(void *context, char *into, size_t room);
    /* Called exactly once, last, and never inside http_answer_stream or http_stream_wake: after
     * the end, a hang-up, a client that stopped reading, a HEAD request or the server's stop.
     * The exchange is gone by then. */
    void (*closed)(void *context);
    void *context;
    size_t block_size; /* a hint: the most to pull at once */
    /* The server's stop is its proper end; any other stream is cut then. However it ends, its
     * connection closes with it. */
    bool endless;
    bool bulky;  /* it takes turns with its like, a few blocks at a time */
    size_t size; /* if known; it is then not chunked, and may drain after a stop */
} HttpStream;

/* Answers with a body that is pulled. The exchange is good only for http_stream_wake from here on.
 */
void http_answer_stream(HttpExchange *exchange, const HttpHead *head, const HttpStream *stream);
/* Has `pull` called again, later. Harmless if the stream is not waiting. */
void http_stream_wake(HttpExchange *exchange);

#endif

/* One request on its way through a route. A handler is a chain of steps: each either answers, or
 * sends the call to another thread and names the step that follows, back on the call's own loop.
 * Only one thread has a call at a time, and an answer frees it. */
#ifndef MORPION_SERVER_ROUTES_CALLS_CALL_H
#define MORPION_SERVER_ROUTES_CALLS_CALL_H

#include "db/receipts.h"
#include "server/base/address.h"
#include "server/base/limiter.h"
#include "server/http/http.h"
#include "server/routes/calls/route.h"
#include "server/site/commit/writer.h"
#include "server/site/state/reading.h"

typedef struct {
    Site *site;
    char admin_token_hash[RECORD_DIGEST_SIZE]; /* all zeroes if there is none */
    Limiter *limiter;                          /* NULL if the limits are lifted */
    Networks trusted_proxies;
    bool logs_requests;
    HttpServer *_Atomic server; /* NULL for the first moment */
} Service;

enum { CALL_MAX_PARAMETERS = 2, CALL_PARAMETER_SIZE = 256 };

struct Call {
    const Service *service;
    Site *site;
    HttpExchange *exchange;
    HttpLoop *loop;
    int64_t arrived_ms; /* on the play clock */
    int64_t began_us;   /* on the machine's */
    bool has_waited, may_have_written;
    uint64_t place; /* its key with the limiter, if it has taken a place */

    const Route *route;
    char parameters[CALL_MAX_PARAMETERS][CALL_PARAMETER_SIZE]; /* the path's, decoded */
    json_t *body, *query;
    const char *token; /* as sent, or NULL; it goes with the request */
    char token_hash[RECORD_DIGEST_SIZE];
    Identity *caller; /* or NULL */
    bool is_admin;

    /* What the steps find out. The call owns all of it. */
    Problem problem;
    int status; /* 200 unless a step says otherwise */
    Snapshot *match;
    Buffer out;
    Receipt *receipt;
    struct Waiter *waiter;
    Step close_waiter;
    void *scratch; /* see call_scratch */
    void (*clear_scratch)(void *scratch);

    Step on_problem; /* follows work that has set the problem */

    /* The trip to another thread. */
    Step then;
    Task homeward;
    PoolJob pool_job;
    WriteJob write_job;
    union {
        void (*read)(Call *call, Reading *reading);
        void (*write)(Call *call, Txn *txn);
        void (*compute)(Call *call, void *worker);
    };
};

Call *call_new(const Service *service, HttpExchange *exchange, Step on_problem);
void call_free(Call *call);

/* Zeroed memory for the handler, which lasts as long as the call. `clear` may be NULL. */
void *call_scratch(Call *call, size_t size, void (*clear)(void *scratch));

static inline PlayerKey call_player(const Call *call) {
    return call->caller ? call->caller->person.key : 0;
}

Address call_client_address(const Call *call);

/* Holds the match, which may be NULL, in place of the last. */
void call_set_match(Call *call, Snapshot *match);

void call_read(Call *call, void (*read)(Call *, Reading *), Step then);
/* `then` follows the commit. */
void call_write(Call *call, void (*write)(Call *, Txn *), Step then);
void call_compute(Call *call, Pool *pool, void (*compute)(Call *, void *worker), Step then);

/* Makes the caches show all that any server had committed when the call arrived. */
void call_catch_up(Call *call, Step then);

/* Sets `match` to the one that the path names; at once if it is cached. */
void call_load_match(Call *call, Step then);

#endif

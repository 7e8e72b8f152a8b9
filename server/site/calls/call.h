/* One request on its way through a route. A handler is a chain of steps: each either answers, or
 * sends the call to another thread and names the step that follows, back on the call's own loop.
 * Only one thread has a call at a time, and an answer frees it. */
#ifndef MORPION_SERVER_SITE_CALLS_CALL_H
#define MORPION_SERVER_SITE_CALLS_CALL_H

#include "db/receipts.h"
#include "server/base/address.h"
#include "server/base/limiter.h"
#include "server/http/http.h"
#include "server/site/calls/body.h"
#include "server/site/calls/route.h"
#include "server/site/commit/follower.h"
#include "server/site/commit/writer.h"
#include "server/site/state/reading.h"

typedef struct {
    Site *site;
    char admin_token_hash[RECORD_DIGEST_SIZE]; /* all zeroes if there is none */
    Budget *unsent;
    Cache *views; /* see views.h */
    Networks trusted_proxies;
    bool logs_requests;
    bool registration_is_closed, is_members_only;
    HttpServer *_Atomic server; /* NULL for the first moment */
} Service;

enum { CALL_MAX_PARAMETERS = 2, CALL_PARAMETER_SIZE = 256 };

struct Call {
    const Service *service;
    Site *site;
    HttpExchange *exchange;
    HttpLoop *loop;
    int64_t arrived_ms;       /* on the play clock */
    int64_t arrived_awake_ms; /* with any time for which it may have lain unread */
    int64_t began_us;         /* on the machine's clock */
    Arrival arrival;
    bool has_waited, may_have_written;
    bool is_list; /* so its answer has a tag */
    uint64_t address_owner;
    uint64_t place; /* its key with the limiter, if it has taken a place */

    const Route *route;
    char parameters[CALL_MAX_PARAMETERS][CALL_PARAMETER_SIZE]; /* the path's, decoded */
    json_t *body, *query;
    const char *token; /* as sent, or NULL; it goes with the request */
    char token_hash[RECORD_DIGEST_SIZE];
    Identity *caller; /* or NULL */
    bool is_admin;
    bool moderates; /* the caller is a moderator, or the admin */
    Step identified;

    /* What the steps find out. The call owns all of it. */
    Problem problem;
    int status; /* 200 unless a step says otherwise */
    Snapshot *match;
    Buffer out;
    Body *shared_out; /* in its place */
    int64_t charged;  /* see call_hold_for_client */
    Receipt *receipt;
    struct BlockStream *block_stream;
    struct Waiter *waiter;
    Step close_waiter;
    struct {
        void *bytes;
        const char *type;
        Step clear;
    } state; /* see CALL_STATE */

    Step on_problem; /* follows work that has set the problem */

    /* The trip to another thread. */
    Step then;
    Task homeward;
    PoolJob pool_job;
    Write write_job;
    CatchUp catch_up;
    HttpTimer timer;
    union {
        void (*read)(Call *call, Reading *reading);
        void (*write)(Call *call, Txn *txn);
        void (*compute)(Call *call, void *worker);
    };
};

Call *call_new(const Service *service, HttpExchange *exchange, Step on_problem);
void call_free(Call *call);

/* A handler's own state, which its steps share. CALL_NEW_STATE gives a zeroed one, in place of any
 * that the call had. `clear`, unless NULL, frees what it points to. CALL_STATE gives it again, and
 * ends the program if it is asked for another type than it was made with. */
#define CALL_NEW_STATE(call, Type, clear) ((Type *)call_new_state(call, #Type, sizeof(Type), clear))
#define CALL_STATE(call, Type) ((Type *)call_state(call, #Type))
void *call_new_state(Call *call, const char *type, size_t size, Step clear);
void *call_state(const Call *call, const char *type);

static inline PlayerKey call_player(const Call *call) {
    return call->caller ? call->caller->person.key : 0;
}

/* Sets the problem for a route that needs more than the caller has. Returns false. */
bool call_refuse_access(Call *call);

/* Counts so much against the budget for a stream, in place of what it held before. Returns
 * whether it fits. */
bool call_hold_for_client(Call *call, size_t size);

Address call_client_address(const Call *call);

/* Holds the match, which may be NULL, in place of the last. */
void call_set_match(Call *call, Snapshot *match);

/* With whose other requests it shares a turn in each queue: its player's, or else its address's. */
uint64_t call_owner(Call *call);

void call_read(Call *call, void (*read)(Call *, Reading *), Step then);
/* The same ahead of lists, standings and exports. It must be needed for play, and always be quick.
 */
void call_read_for_play(Call *call, void (*read)(Call *, Reading *), Step then);
/* `then` follows the commit. `write` may run more than once: see write_queue.h. */
void call_write(Call *call, void (*write)(Call *, Txn *), Step then);
void call_compute(Call *call, Pool *pool, void (*compute)(Call *, void *worker), Step then);
/* On the same loop, taking turns with other owners. */
void call_in_turn(Call *call, Step then);
void call_later(Call *call, int64_t delay_ms, Step then);

/* Only on a shared store. Makes the caches show all that any server had committed when the call
 * arrived. */
void call_catch_up(Call *call, Step then);

/* Sets `match` to the one that the path names; at once if it is cached. */
void call_load_match(Call *call, Step then);

#endif

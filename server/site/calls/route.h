/* A row of the tables of routes. The build makes them from each folder's openapi.json, as
 * docs/routes.md tells, and declares their functions in the openapi.h of that folder. */
#ifndef MORPION_SERVER_SITE_CALLS_ROUTE_H
#define MORPION_SERVER_SITE_CALLS_ROUTE_H

#include <string.h>

#include "api/fields.h"
#include "server/site/state/reading.h"

typedef struct Call Call;
typedef struct Txn Txn;
typedef void (*Step)(Call *call);

typedef enum {
    ACCESS_ANYONE, /* but a token that is sent must be good */
    ACCESS_PLAYER,
    ACCESS_ADMIN,
    ACCESS_PLAYER_OR_ADMIN,
    ACCESS_MODERATOR_OR_ADMIN,
} Access;

/* Allows `burst` units at once, and then one more every `refill_ms`. */
typedef struct {
    const char *what; /* as in "Too many ... in a short time" */
    bool by_address;  /* or else by player */
    int burst;
    int64_t refill_ms;
} Rate;

/* A table ends with a route that has no method. */
typedef struct Route {
    const char *method;
    const char *path; /* a segment in braces stands for any */

    /* It has one of these three. `handle` runs on the call's loop, and must see to the answer. The
     * others run on a reader or on the writer, and `answer` follows unless they set the problem. */
    Step handle;
    void (*read)(Call *call, Reading *reading);
    void (*write)(Call *call, Txn *txn);
    Step answer;

    /* What a request must pass before that, in this order. */
    Access access;
    const Field *query, *body;
    bool (*check)(Call *call); /* false sets the problem */
    const Rate *rate;          /* of which it spends one unit */
    bool takes_place;          /* see limits_take_place */

    size_t max_body_size; /* if it is more than the usual */
    bool takes_events_token;
    bool signs_in;        /* so it needs no token on a members-only site */
    bool takes_suspended; /* a suspended player's token, which every other route refuses */
    bool reads_own_body;  /* which may be a file; `body` is for the other case */
    /* It acts on a match in play. So it goes first, flags wait for it, and since the writer catches
     * up and checks the token, nothing need do so before. */
    bool is_play;
    bool reads_match; /* from the cache, which on a shared store must catch up first */
} Route;

static inline bool route_is_api(const Route *route) {
    return strncmp(route->path, "/v1/", strlen("/v1/")) == 0;
}

#endif

/* A row of the tables of routes. */
#ifndef MORPION_SERVER_SITE_CALLS_ROUTE_H
#define MORPION_SERVER_SITE_CALLS_ROUTE_H

#include <string.h>

#include "api/fields.h"

typedef struct Call Call;
typedef void (*Step)(Call *call);

typedef enum {
    ACCESS_ANYONE, /* but a token that is sent must be good */
    ACCESS_PLAYER,
    ACCESS_ADMIN,
    ACCESS_PLAYER_OR_ADMIN,
} Access;

/* A table ends with a route that has no method. */
typedef struct Route {
    const char *method;
    const char *path; /* a segment in braces stands for any */
    Step handle;      /* called once the token, the query and the body have passed */
    Access access;
    const Field *body, *query;
    bool takes_events_token;
    bool signs_in;       /* so it needs no token on a members-only site */
    bool reads_own_body; /* which may be a file; `body` is for the other case */
    /* It acts on a match in play. So it goes first, flags wait for it, and since the writer catches
     * up and checks the token, nothing need do so before. */
    bool is_play;
    bool reads_match; /* from the cache, which on a shared store must catch up first */
} Route;

static inline bool route_is_api(const Route *route) {
    return strncmp(route->path, "/v1/", strlen("/v1/")) == 0;
}

#endif

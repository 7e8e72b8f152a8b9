/* A row of the tables of routes. */
#ifndef MORPION_SERVER_ROUTES_CALLS_ROUTE_H
#define MORPION_SERVER_ROUTES_CALLS_ROUTE_H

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
typedef struct {
    const char *method;
    const char *path; /* a segment in braces stands for any */
    Step handle;      /* called once the token, the query and the body have passed */
    Access access;
    const Field *body, *query;
    bool takes_events_token;
    /* It acts on a match in play. So it goes first, flags wait for it, and since the writer catches
     * up and checks the token, nothing need do so before. */
    bool is_play;
    bool reads_match; /* from the cache, which on a shared store must catch up first */
} Route;

#endif

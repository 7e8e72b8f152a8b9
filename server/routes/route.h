/* The routes, one table for each resource. */
#ifndef MORPION_SERVER_ROUTES_ROUTE_H
#define MORPION_SERVER_ROUTES_ROUTE_H

#include "api/fields.h"

typedef struct Call Call;
typedef void (*Step)(Call *call);

typedef enum {
    ACCESS_ANYONE, /* but a token that is sent must be good */
    ACCESS_PLAYER,
    ACCESS_ADMIN,
} Access;

/* A table ends with a route that has no method. */
typedef struct {
    const char *method;
    const char *path; /* a segment in braces stands for any */
    Step handle;      /* called once the token, the query and the body have passed */
    Access access;
    const Field *body, *query;
    bool takes_events_token;
    bool only_writes; /* the writer catches up and checks the token, so nothing need do so before */
} Route;

extern const Route PLAY_ROUTES[], MATCH_ROUTES[], LOBBY_ROUTES[], LIVE_ROUTES[], PLAYER_ROUTES[],
    TOKEN_ROUTES[], GAME_ROUTES[], TOURNAMENT_ROUTES[], TOURNAMENT_VIEW_ROUTES[],
    LEADERBOARD_ROUTES[], EXPORT_ROUTES[], SERVICE_ROUTES[], PAGE_ROUTES[];

/* All of them, then NULL. */
extern const Route *const ROUTE_TABLES[];

#endif

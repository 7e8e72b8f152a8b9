/* Games without a match. */
#ifndef MORPION_SERVER_SITE_MATCHES_ROUTES_GAMES_H
#define MORPION_SERVER_SITE_MATCHES_ROUTES_GAMES_H

#include "server/site/calls/call.h"

/* More moves than a game can have are let in, so that the first bad one can be named. */
#define POSITION_FIELDS                                                                            \
    {"options", FIELD_OPTIONS}, {                                                                  \
        "moves", FIELD_LIST, .max = 2L * GAME_MAX_PLIES, .required = true                          \
    }

/* Plays the body's moves. False has answered the call. */
bool games_reach_position(Call *call, Match *match);

#endif

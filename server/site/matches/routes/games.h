/* Games without a match. */
#ifndef MORPION_SERVER_SITE_MATCHES_ROUTES_GAMES_H
#define MORPION_SERVER_SITE_MATCHES_ROUTES_GAMES_H

#include "server/site/calls/call.h"

/* Plays the body's moves. False has answered the call. */
bool games_reach_position(Call *call, Match *match);

#endif

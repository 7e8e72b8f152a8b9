/* A tournament's stream. Each looks once a second, and all of one tournament share what any of them
 * has read. So it costs a server about one read a second, whichever server makes the changes. */
#ifndef MORPION_SERVER_ROUTES_RESOURCES_TOURNAMENT_EVENTS_H
#define MORPION_SERVER_ROUTES_RESOURCES_TOURNAMENT_EVENTS_H

#include "server/routes/calls/call.h"

void tournament_events_get(Call *call);

#endif

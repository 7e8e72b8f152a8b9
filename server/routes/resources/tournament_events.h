/* One stream of a tournament. It sleeps until its feed has news for it, or a ping is due. */
#ifndef MORPION_SERVER_ROUTES_RESOURCES_TOURNAMENT_EVENTS_H
#define MORPION_SERVER_ROUTES_RESOURCES_TOURNAMENT_EVENTS_H

#include "server/routes/calls/call.h"

void tournament_events_get(Call *call);

#endif

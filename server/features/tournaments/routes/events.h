/* One stream of a tournament. It sleeps until its feed has news for it, or a ping is due. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_EVENTS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_EVENTS_H

#include "server/site/calls/call.h"

void tournament_events_get(Call *call);

#endif

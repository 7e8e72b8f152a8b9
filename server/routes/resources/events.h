/* Server-Sent Events about matches. */
#ifndef MORPION_SERVER_ROUTES_RESOURCES_EVENTS_H
#define MORPION_SERVER_ROUTES_RESOURCES_EVENTS_H

#include "server/routes/calls/call.h"

void events_get_match(Call *call);
void events_get_mine(Call *call);

#endif

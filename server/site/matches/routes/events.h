/* Server-Sent Events about matches. */
#ifndef MORPION_SERVER_SITE_MATCHES_ROUTES_EVENTS_H
#define MORPION_SERVER_SITE_MATCHES_ROUTES_EVENTS_H

#include "server/site/calls/call.h"

void events_get_match(Call *call);
void events_get_mine(Call *call);

#endif

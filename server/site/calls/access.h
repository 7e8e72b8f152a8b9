/* Who is calling, and whether the route is for them. */
#ifndef MORPION_SERVER_SITE_CALLS_ACCESS_H
#define MORPION_SERVER_SITE_CALLS_ACCESS_H

#include "server/site/calls/call.h"

/* Sets `caller` or `is_admin` if a token was sent. A bad one is answered instead. On a crowded
 * loop, and for a long body, `then` waits for the caller's turn. */
void access_identify(Call *call, Step then);
/* False sets the problem. */
bool access_is_granted(Call *call);

#endif

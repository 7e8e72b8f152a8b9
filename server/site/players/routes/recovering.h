/* POST /v1/tokens with a `recovery_code`. The call's state is an Account. */
#ifndef MORPION_SERVER_SITE_PLAYERS_ROUTES_RECOVERING_H
#define MORPION_SERVER_SITE_PLAYERS_ROUTES_RECOVERING_H

#include "server/site/calls/call.h"

/* False sets the problem. */
bool recovering_check(Call *call);
void recovering_sign_in(Call *call);

#endif

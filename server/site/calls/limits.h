/* How much one player, or else one address, may ask for. Each check passes if the limits are
 * lifted, and sets the problem when it fails. */
#ifndef MORPION_SERVER_SITE_CALLS_LIMITS_H
#define MORPION_SERVER_SITE_CALLS_LIMITS_H

#include "server/site/calls/call.h"

/* For a handler that chooses the moment or the cost: the router spends the rest. The rates that a
 * route may spend are declared in its openapi.h. With a `name`, each name is counted apart. */
bool limits_spend(Call *call, const Rate *rate, const char *name, int units);

/* For a long poll, a stream or an export. The place is given back when the call is freed. */
bool limits_take_place(Call *call);

#endif

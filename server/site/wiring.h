/* Puts a site together, and connects its features to what happens below them. */
#ifndef MORPION_SERVER_SITE_WIRING_H
#define MORPION_SERVER_SITE_WIRING_H

#include "server/site/commit/hooks.h"
#include "server/site/webhooks/destinations.h"

extern const Hooks SITE_HOOKS;

/* `webhooks` is NULL if there are to be none. NULL says why in `error`. */
Site *site_open(const char *database, bool has_limits, const Destinations *webhooks,
                char error[STORE_ERROR_SIZE]);
/* Nothing may be submitted to it any more. */
void site_close(Site *site);

#endif

/* Puts a site together, and connects its features to what happens below them. */
#ifndef MORPION_SERVER_SITE_WIRING_H
#define MORPION_SERVER_SITE_WIRING_H

#include "server/site/commit/hooks.h"

extern const Hooks SITE_HOOKS;

/* NULL says why in `error`. */
Site *site_open(const char *database, bool has_limits, char error[STORE_ERROR_SIZE]);
/* Nothing may be submitted to it any more. */
void site_close(Site *site);

#endif

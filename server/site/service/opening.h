/* Putting a site together, and taking it apart. These come in order. */
#ifndef MORPION_SERVER_SITE_SERVICE_OPENING_H
#define MORPION_SERVER_SITE_SERVICE_OPENING_H

#include "server/site/feature.h"

/* Adds the site's own players and matches, and then these, which end with NULL. */
void site_add_features(const Feature *const *others);
/* The features are started next, and so before the database is touched. */
Site *site_new(bool has_limits);
/* False says why in `error`. */
bool site_open(Site *site, const char *database, char error[STORE_ERROR_SIZE]);
/* Whether or not it has opened. Nothing may be submitted to it any more. */
void site_close(Site *site);

#endif

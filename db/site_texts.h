/* What the admin has written about the site, by the names that `PATCH /v1/site` gives them. */
#ifndef MORPION_DB_SITE_TEXTS_H
#define MORPION_DB_SITE_TEXTS_H

#include "db/store.h"
#include "db/table.h"

extern const Table SITE_TEXTS;

/* "" if there is none. The caller frees it. */
char *store_load_site_text(Store *store, const char *name);
void store_save_site_text(Store *store, const char *name, const char *content);

#endif
